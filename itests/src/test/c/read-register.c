/*
 * Reads registers through mstflint's libmtcr, and prints each in hexadecimal on a line.
 *
 *     read-register DEVICE auto|gmp ID:SIZE:SELECTOR...
 *
 * "auto" lets the library choose its way, and "gmp" takes attribute 0x51. SELECTOR is the register's first bytes.
 */
#include <mtcr.h>
#include <stdio.h>
#include <string.h>

/* The library has it, but its header does not. */
int mib_send_gmp_access_reg_mad(mfile *, u_int32_t *, u_int32_t, u_int32_t, maccess_reg_method_t, int *);

static int print_register(mfile *device, int gmp, const char *query)
{
    u_int32_t words[256] = {0};
    unsigned char *bytes = (unsigned char *)words;
    unsigned id, size;
    int start = 0, status = 0;

    if (sscanf(query, "%x:%u:%n", &id, &size, &start) != 2 || start == 0 || size > 512 || strlen(query + start) > 2 * size) {
        fprintf(stderr, "not a query: %s\n", query);
        return 1;
    }
    for (size_t at = 0; 2 * at < strlen(query + start); at++)
        sscanf(query + start + 2 * at, "%2hhx", &bytes[at]);

    int failed = gmp ? mib_send_gmp_access_reg_mad(device, words, size, id, MACCESS_REG_METHOD_GET, &status)
                     : maccess_reg(device, id, MACCESS_REG_METHOD_GET, words, size, size, size, &status);
    if (failed || status) {
        fprintf(stderr, "register 0x%x: error %d, status %d\n", id, failed, status);
        return 1;
    }
    for (unsigned at = 0; at < size; at++)
        printf("%02x", bytes[at]);
    putchar('\n');
    return 0;
}

int main(int argc, char **argv)
{
    mfile *device = argc > 3 ? mopen(argv[1]) : NULL;
    int failed = 0;

    if (device == NULL) {
        perror("cannot open the device");
        return 1;
    }
    for (int at = 3; at < argc && !failed; at++)
        failed = print_register(device, strcmp(argv[2], "gmp") == 0, argv[at]);
    mclose(device);
    return failed;
}
