/* Connects to the gateway and makes calls. */
#include "gateway.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

/* After a failed transfer: whether to carry on. The program may have made its descriptor non-blocking. */
static bool can_resume(int connection, short event)
{
    if (errno == EAGAIN) {
        poll(&(struct pollfd){.fd = connection, .events = event}, 1, -1);
        return true;
    }
    return errno == EINTR;
}

int gateway_read(int connection, void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = recv(connection, (char *)bytes + done, length - done, 0);
        if (count > 0)
            done += count;
        else if (count == 0 || !can_resume(connection, POLLIN))
            return -EIO;
    }
    return 0;
}

int gateway_write(int connection, enum call kind, const void *body, size_t length)
{
    uint32_t header[] = {kind, length};
    struct iovec parts[] = {{header, sizeof header}, {(void *)body, length}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
    while (parts[0].iov_len + parts[1].iov_len > 0) {
        ssize_t count = sendmsg(connection, &message, MSG_NOSIGNAL);
        if (count < 0 && !can_resume(connection, POLLOUT))
            return -EIO;
        for (struct iovec *part = parts; count > 0; part++) {
            size_t taken = (size_t)count < part->iov_len ? (size_t)count : part->iov_len;
            part->iov_base = (char *)part->iov_base + taken;
            part->iov_len -= taken;
            count -= taken;
        }
    }
    return 0;
}

int gateway_call(int connection, enum call kind, const void *body, size_t length, void **answer)
{
    struct {
        int32_t result;
        uint32_t length;
    } reply;
    /* If this fails, the read finds the gateway's reason or the end of the stream. */
    gateway_write(connection, kind, body, length);
    if (gateway_read(connection, &reply, sizeof reply) < 0)
        return -EIO;
    if (reply.length == 0)
        return reply.result;

    char *content = calloc(1, (size_t)reply.length + 1);
    if (!content || gateway_read(connection, content, reply.length) < 0) {
        shutdown(connection, SHUT_RDWR); /* The next reply could not be told from the rest of this one. */
        reply.result = -EIO;
    } else if (reply.result < 0) {
        fprintf(stderr, "madrigal: %s\n", content);
    } else if (answer) {
        *answer = content;
        return reply.result;
    }
    free(content);
    return reply.result;
}

/* A socket's address holds 108 bytes and a home's path can be longer, so this goes through a descriptor. */
static int connect_in(const char *home)
{
    int folder = openat(AT_FDCWD, home, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -errno;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/data/gateway/socket", folder);
    int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int result = connection;
    if (connection < 0 || TEMP_FAILURE_RETRY(connect(connection, (struct sockaddr *)&address, sizeof address)) < 0) {
        result = -errno;
        close(connection);
    }
    close(folder);
    return result;
}

static int say_hello(int connection)
{
    struct {
        uint32_t version, pid;
        char names[8000];
    } hello = {PROTOCOL_VERSION, getpid(), ""};
    size_t length = 1 + snprintf(hello.names, sizeof hello.names, "%.64s%c%s%c%s", program_invocation_short_name, 0,
                                 setting(ENV_PORT), 0, setting(ENV_NODE));
    if (length > sizeof hello.names) {
        fprintf(stderr, "madrigal: the names of the port and the node are too long\n");
        return -ENAMETOOLONG;
    }
    int result = gateway_call(connection, CALL_HELLO, &hello, 2 * sizeof(uint32_t) + length, NULL);
    if (result == -EIO)
        fprintf(stderr, "madrigal: the gateway closed the connection; see the instance's log\n");
    return result;
}

int gateway_connect(void)
{
    const char *home = setting(ENV_HOME);
    int connection = connect_in(home);
    if (connection == -ENOENT || connection == -ECONNREFUSED)
        fprintf(stderr, "madrigal: no instance with a gateway is running in %s: use madrigal start\n", home);
    else if (connection < 0)
        fprintf(stderr, "madrigal: cannot reach the gateway in %s: %s\n", home, strerror(-connection));
    if (connection < 0)
        return connection;

    int result = say_hello(connection);
    if (result < 0)
        close(connection);
    return result < 0 ? result : connection;
}
