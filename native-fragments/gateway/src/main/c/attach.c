/* `madrigal attach`: checks that the gateway has the port, and then becomes the program, with the library preloaded. */
#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gateway.h"

#define LIBRARY "libmadrigal-umad.so"
#define USAGE "madrigal attach [--port URI] [--node NAME] -- PROGRAM..."

/* The last two are a shell's. */
enum { FAILED = 1, CANNOT_RUN = 126, NOT_FOUND = 127 };

__attribute__((noreturn, format(printf, 2, 3))) static void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("madrigal: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

static char *joined(const char *first, const char *between, const char *second)
{
    char *text;
    if (asprintf(&text, "%s%s%s", first, between, second) < 0)
        fail(FAILED, "out of memory");
    return text;
}

static void prepend(const char *variable, const char *entry)
{
    const char *others = getenv(variable);
    setenv(variable, others && *others ? joined(entry, ":", others) : entry, true);
}

/* LD_PRELOAD is split at spaces and colons, and the library path at colons and semicolons. */
static void preload(void)
{
    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        fail(FAILED, "cannot find the library, since /proc is not mounted");
    const char *folder = dirname(self);
    const char *library = joined(folder, "/", LIBRARY);
    if (access(library, R_OK) < 0)
        fail(FAILED, "cannot read %s: %s", library, strerror(errno));

    if (!strpbrk(folder, " :")) {
        prepend("LD_PRELOAD", library);
    } else if (!strpbrk(folder, ":;")) {
        prepend("LD_PRELOAD", LIBRARY);
        prepend("LD_LIBRARY_PATH", folder);
    } else {
        fail(FAILED, "no library can be preloaded from %s: move Madrigal to a path with no colon or semicolon", folder);
    }
}

static void read_options(int count, char *words[])
{
    static const struct option known[] = {
        {"port", required_argument, NULL, 'p'}, {"node", required_argument, NULL, 'n'}, {"help", 0, NULL, 'h'}, {0}};
    unsetenv(ENV_PORT);
    unsetenv(ENV_NODE);
    for (int word = 1, option; (option = getopt_long(count, words, "+:h", known, NULL)) != -1; word = optind) {
        if (option == 'h') {
            puts("Usage: " USAGE);
            exit(0);
        }
        if (option == '?')
            fail(FAILED, "unknown option %s; usage: " USAGE, words[word]);
        if (option == ':' || !*optarg)
            fail(FAILED, "%s needs a value; usage: " USAGE, words[word]);
        setenv(option == 'p' ? ENV_PORT : ENV_NODE, optarg, true);
    }
    if (optind >= count)
        fail(FAILED, "attach needs a program; usage: " USAGE);
}

int main(int count, char *words[])
{
    read_options(count, words);
    const char *home = getenv("MADRIGAL_HOME");
    if (!home)
        fail(FAILED, "run this as " USAGE);
    setenv(ENV_HOME, home, true);
    if (gateway_connect() < 0)
        return FAILED;
    preload();
    execvp(words[optind], &words[optind]);
    fail(errno == ENOENT ? NOT_FOUND : CANNOT_RUN, "cannot run %s: %s", words[optind], strerror(errno));
}
