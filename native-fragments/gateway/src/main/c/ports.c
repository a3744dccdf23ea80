/*
 * Opens ports, registers agents and sends. An open port is two connections. The program holds the one on which only
 * messages arrive, so it polls as the device would. Calls and their results go over the other.
 */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "devices.h"
#include "gateway.h"

enum { OPENIB_OUI = 0x001405, FIRST_OUI_CLASS = 0x30, LAST_OUI_CLASS = 0x4f };

struct port {
    int messages;
    int calls;
    struct port *next;
};

static struct port *ports;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* A thread that was cancelled within a call would leave the lock held and the connection out of step. */
static int enter(void)
{
    int cancellation;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pthread_mutex_lock(&lock);
    return cancellation;
}

static void leave(int cancellation)
{
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(cancellation, NULL);
}

static struct port **find(int fd)
{
    struct port **place = &ports;
    while (*place && (*place)->messages != fd)
        place = &(*place)->next;
    return place;
}

static void forget(int fd)
{
    struct port **place = find(fd);
    struct port *port = *place;
    if (port) {
        *place = port->next;
        close(port->calls);
        free(port);
    }
}

/* As a system call does, gives -1 and sets errno on failure. */
static int call(int fd, enum call kind, const void *body, size_t length)
{
    int cancellation = enter();
    struct port *port = *find(fd);
    int result = port ? gateway_call(port->calls, kind, body, length, NULL) : -EBADF;
    leave(cancellation);
    errno = result < 0 ? -result : 0;
    return result < 0 ? -1 : result;
}

static bool connect_both(struct port *port)
{
    port->calls = -1;
    if ((port->messages = gateway_connect()) < 0)
        return false;
    int number = gateway_call(port->messages, CALL_OPEN, NULL, 0, NULL);
    return number >= 0 && (port->calls = gateway_connect()) >= 0 &&
           gateway_call(port->calls, CALL_CONTROL, &number, sizeof number, NULL) == 0;
}

EXPORT int umad_open_port(const char *name, int number)
{
    if (check_device(name, number) < 0)
        return -ENODEV;
    struct port *port = malloc(sizeof *port);
    if (!port)
        return -ENOMEM;
    if (!connect_both(port)) {
        close(port->messages);
        close(port->calls);
        free(port);
        errno = EIO;
        return -EIO;
    }
    int fd = port->messages;
    int cancellation = enter();
    forget(fd); /* An earlier port with this number, which the program closed with close(2). */
    port->next = ports;
    ports = port;
    leave(cancellation);
    return fd;
}

EXPORT int umad_open_smi_port(const char *name, int number)
{
    return umad_open_port(name, number);
}

EXPORT int umad_close_port(int fd)
{
    int cancellation = enter();
    forget(fd);
    close(fd);
    leave(cancellation);
    return 0;
}

static int add_agent(int fd, int mgmt_class, int version, int rmpp_version, uint32_t oui, const void *methods)
{
    struct registration wanted = {
        .oui = oui, .mgmt_class = mgmt_class, .class_version = version, .rmpp_version = rmpp_version};
    if (methods)
        memcpy(wanted.methods, methods, sizeof wanted.methods);
    return call(fd, CALL_REGISTER, &wanted, sizeof wanted);
}

/* The two older forms give -EPERM for every failure, and leave the cause in errno. */
EXPORT int umad_register(int fd, int mgmt_class, int version, uint8_t rmpp_version, long *methods)
{
    int agent = add_agent(fd, mgmt_class, version, rmpp_version, OPENIB_OUI, methods);
    return agent < 0 ? -EPERM : agent;
}

EXPORT int umad_register_oui(int fd, int mgmt_class, uint8_t rmpp_version, uint8_t oui[3], long *methods)
{
    if (mgmt_class < FIRST_OUI_CLASS || mgmt_class > LAST_OUI_CLASS)
        return -EINVAL;
    int agent = add_agent(fd, mgmt_class, 1, rmpp_version, oui[0] << 16 | oui[1] << 8 | oui[2], methods);
    return agent < 0 ? -EPERM : agent;
}

/* This form gives a positive errno. Flags that are not supported are refused by showing those that are: none. */
EXPORT int umad_register2(int fd, struct umad_reg_attr *wanted, uint32_t *agent_id)
{
    if (!wanted || !agent_id)
        return EINVAL;
    if (wanted->flags) {
        wanted->flags = 0;
        return EINVAL;
    }
    int agent = add_agent(fd, wanted->mgmt_class, wanted->mgmt_class_version, wanted->rmpp_version, wanted->oui,
                          wanted->method_mask);
    if (agent < 0)
        return errno;
    *agent_id = agent;
    return 0;
}

EXPORT int umad_unregister(int fd, int agent)
{
    return call(fd, CALL_UNREGISTER, &agent, sizeof agent);
}

EXPORT int umad_send(int fd, int agent, struct ib_user_mad *umad, int length, int timeout_ms, int retries)
{
    umad->agent_id = agent;
    umad->timeout_ms = timeout_ms;
    umad->retries = retries;
    if (length < 0 || length > LONGEST_MESSAGE) {
        errno = EINVAL;
        return -EIO;
    }
    return call(fd, CALL_SEND, umad, sizeof *umad + length) < 0 ? -EIO : 0;
}
