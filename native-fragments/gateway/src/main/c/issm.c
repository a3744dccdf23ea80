/*
 * The issm device, which a subnet manager opens itself. Here that gives a connection to the gateway, and the port has
 * IsSM for as long as it is open.
 */
#undef _FORTIFY_SOURCE /* It would define open() in the header. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "devices.h"
#include "gateway.h"

#define ISSM_PATH "/dev/infiniband/issm-madrigal"

EXPORT int umad_get_issm_path(const char *name, int port, char path[], int max)
{
    if (check_device(name, port) < 0)
        return -ENODEV;
    snprintf(path, max, "%s", ISSM_PATH);
    return 0;
}

static int hold_issm(int flags)
{
    uint32_t wait = !(flags & O_NONBLOCK);
    int connection = gateway_connect();
    int result = connection < 0 ? connection : gateway_call(connection, CALL_HOLD_ISSM, &wait, sizeof wait, NULL);
    if (result == 0)
        return connection;
    close(connection);
    errno = -result;
    return -1;
}

/* The C library declares that no path is null, but answers one with EFAULT. */
static bool is_issm(const char *volatile path)
{
    const char *given = path;
    return given && !strcmp(given, ISSM_PATH);
}

static int open_as(const char *function, const char *path, int flags, mode_t mode)
{
    if (is_issm(path))
        return hold_issm(flags);
    int (*next)(const char *, int, ...) = dlsym(RTLD_NEXT, function);
    return next(path, flags, mode);
}

#define STAND_IN_FOR(function)                                                                                         \
    EXPORT int function(const char *path, int flags, ...)                                                              \
    {                                                                                                                  \
        va_list rest;                                                                                                  \
        va_start(rest, flags);                                                                                         \
        mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;                \
        va_end(rest);                                                                                                  \
        return open_as(#function, path, flags, mode);                                                                  \
    }

STAND_IN_FOR(open)
STAND_IN_FOR(open64)

/* What fortified programs call where the flags are not a constant. */
EXPORT int __open_2(const char *path, int flags)
{
    return open_as("open", path, flags, 0);
}

EXPORT int __open64_2(const char *path, int flags)
{
    return open_as("open64", path, flags, 0);
}
