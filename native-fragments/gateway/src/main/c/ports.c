/*
 * Opens ports, registers agents and sends. An open port is two connections. The program holds the one on which only
 * messages arrive, so it polls as the device would. Calls and their results go over the other.
 */
#include <endian.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "devices.h"
#include "gateway.h"

enum { OPENIB_OUI = 0x001405, FIRST_OUI_CLASS = 0x30, LAST_OUI_CLASS = 0x4f };
enum { CLASS_AT = 1, METHOD_AT = 3, LOW_TID_AT = 12, DIRECTED_SMP = 0x81, GET = 1, SET = 2 };

struct port {
    int messages;
    int calls;
    struct agent {
        bool exists;
        uint32_t highest_tid;
    } agents[AGENTS];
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

/*
 * Whether the gateway has no cause to refuse this send, so that a subnet manager's sweep need not wait for each result:
 * it is a directed Get or Set of a registered agent, with a transaction ID that cannot be outstanding.
 */
static bool needs_no_result(struct port *port, const struct ib_user_mad *umad, size_t length)
{
    uint32_t tid;
    if (umad->agent_id >= AGENTS || length < sizeof *umad + LOW_TID_AT + sizeof tid)
        return false;
    memcpy(&tid, umad->data + LOW_TID_AT, sizeof tid);
    struct agent *agent = &port->agents[umad->agent_id];
    if (be32toh(tid) <= agent->highest_tid)
        return false;
    agent->highest_tid = be32toh(tid);
    return agent->exists && length == sizeof *umad + PACKET && umad->timeout_ms != 0 &&
           umad->data[CLASS_AT] == DIRECTED_SMP && (umad->data[METHOD_AT] == GET || umad->data[METHOD_AT] == SET);
}

static int call_on(struct port *port, enum call kind, const void *body, size_t length)
{
    if (kind == CALL_SEND && needs_no_result(port, body, length))
        return gateway_write(port->calls, CALL_POST, body, length);
    int result = gateway_call(port->calls, kind, body, length, NULL);
    if (kind == CALL_REGISTER && result >= 0 && result < AGENTS)
        port->agents[result] = (struct agent){.exists = true};
    if (kind == CALL_UNREGISTER && result == 0)
        port->agents[*(const int *)body].exists = false;
    return result;
}

/* As a system call does, gives -1 and sets errno on failure. */
static int call(int fd, enum call kind, const void *body, size_t length)
{
    int cancellation = enter();
    struct port *port = *find(fd);
    int result = port ? call_on(port, kind, body, length) : -EBADF;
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
    struct port *port = calloc(1, sizeof *port);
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
