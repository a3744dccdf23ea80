/* Receives. The stream holds what reads of the device would give: each message behind a header with its length. */
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>

#include "gateway.h"

enum { PAUSE_WHEN_LOST_MS = 1000 };

/* Keeps two threads from each taking a part of one message. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int fail(int error)
{
    errno = error;
    return -error;
}

/* OpenSM logs the error and reads again for ever, which without the pause would fill its disk. */
static int fail_as_lost(int timeout_ms)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&reported))
        fprintf(stderr, "madrigal: the gateway closed the connection; see the instance's log\n");
    else if (timeout_ms < 0)
        poll(NULL, 0, PAUSE_WHEN_LOST_MS);
    return fail(EIO);
}

/* A message that does not fit stays queued, and its length is given. */
static int take(int fd, struct ib_user_mad *umad, int *length)
{
    struct ib_user_mad header;
    ssize_t seen = recv(fd, &header, sizeof header, MSG_PEEK | MSG_DONTWAIT);
    /* A write can end within a header, and a peek does not wait for the rest. */
    while (seen > 0 && (size_t)seen < sizeof header) {
        if (poll(&(struct pollfd){.fd = fd, .events = POLLRDHUP}, 1, 1) > 0)
            return -EIO;
        seen = recv(fd, &header, sizeof header, MSG_PEEK | MSG_DONTWAIT);
    }
    if (seen <= 0)
        return seen == 0 || errno == ECONNRESET ? -EIO : -errno;

    int needed = header.length - sizeof header;
    if (needed > *length && *length < PACKET)
        return -EINVAL;
    if (needed > *length) {
        recv(fd, umad, sizeof header + PACKET, MSG_PEEK | MSG_DONTWAIT);
        *length = needed;
        return -ENOSPC;
    }
    *length = needed;
    return gateway_read(fd, umad, header.length);
}

EXPORT int umad_poll(int fd, int timeout_ms)
{
    int ready = poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout_ms);
    return ready > 0 ? 0 : ready == 0 ? -ETIMEDOUT : -EIO;
}

EXPORT int umad_recv(int fd, struct ib_user_mad *umad, int *length, int timeout_ms)
{
    if (!umad || !length)
        return fail(EINVAL);
    errno = 0;
    int result = timeout_ms ? umad_poll(fd, timeout_ms) : 0;
    if (result < 0)
        return errno ? result : fail(-result);

    /* OpenSM ends its receiving thread by cancelling it, which must not happen within a message. */
    int cancellation;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pthread_mutex_lock(&lock);
    result = take(fd, umad, length);
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(cancellation, NULL);

    if (result == -EIO)
        return fail_as_lost(timeout_ms);
    return result < 0 ? fail(-result) : (int)umad->agent_id;
}
