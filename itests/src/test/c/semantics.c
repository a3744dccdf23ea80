/*
 * Checks one rule of Linux's user_mad, named by the argument. It is built with rdma-core's headers and linked with its
 * libibumad. Client and server are two descriptors on one port, and send to its own LID.
 */
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <infiniband/umad.h>
#include <infiniband/umad_types.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CLASS = 0x34, OUI = 0x123456, GET = 1, SET = 2, GET_RESP = 0x81, HEADERS = 40, PATIENCE = 120000, IS_SM = 2 };

static int client, server;
static umad_port_t port;

static int try_register(int fd, struct umad_reg_attr wanted)
{
    uint32_t id;
    int error = umad_register2(fd, &wanted, &id);
    return error ? -error : (int)id;
}

static int vendor_agent(int fd, uint32_t oui, uint64_t methods)
{
    return try_register(fd, (struct umad_reg_attr){CLASS, 1, 0, {methods}, oui, 1});
}

static void *request(uint64_t tid, int length)
{
    void *umad = umad_alloc(1, umad_size() + length);
    struct umad_vendor_packet *mad = umad_get_mad(umad);
    mad->mad_hdr = (struct umad_hdr){1, CLASS, 1, GET, .tid = htobe64(tid)};
    memcpy(mad->oui, "\x12\x34\x56", 3);
    umad_set_addr(umad, port.base_lid, 1, 0, 0xbad); /* The Q_Key is never read. */
    return umad;
}

static struct umad_hdr *header(void *umad)
{
    return umad_get_mad(umad);
}

static void *receive(int fd, int agent, int expected)
{
    int length = expected > 256 ? expected : 256;
    void *umad = umad_alloc(1, umad_size() + length);
    assert(umad_recv(fd, umad, &length, PATIENCE) == agent);
    assert(length == expected);
    return umad;
}

static void answer(void *umad, int status)
{
    header(umad)->method = GET_RESP;
    header(umad)->status = htobe16(status);
    assert(umad_send(server, 0, umad, 256, 0, 0) == 0);
}

static void connect_agents(void)
{
    assert(vendor_agent(server, OUI, 1 << GET) == 0);
    assert(vendor_agent(client, OUI, 0) == 0);
}

static void a_claim_has_one_holder(void)
{
    assert(vendor_agent(server, OUI, 1 << GET) == 0);
    assert(vendor_agent(client, OUI, 1 << GET | 1 << SET) == -EINVAL);
    assert(vendor_agent(client, OUI, 1 << SET) == 0);
    assert(vendor_agent(client, OUI + 1, 1 << GET) == 1);
    assert(umad_unregister(server, 0) == 0);
    assert(umad_unregister(server, 0) == -1 && errno == EINVAL);
    assert(vendor_agent(client, OUI, 1 << GET) == 2);

    long get[16 / sizeof(long)] = {1 << GET};
    assert(umad_register_oui(server, CLASS, 0, (uint8_t[]){0x12, 0x34, 0x56}, get) == -EPERM && errno == EINVAL);
    umad_close_port(client);
    assert(umad_register_oui(umad_open_port(NULL, 0), CLASS, 0, (uint8_t[]){0x12, 0x34, 0x56}, get) == 0);
}

static void bad_registrations_are_refused(void)
{
    assert(vendor_agent(client, 0, 0) == -EINVAL);
    assert(try_register(client, (struct umad_reg_attr){0x50, 1}) == -EINVAL);
    assert(try_register(client, (struct umad_reg_attr){0x04, 0x83}) == -EINVAL);
    assert(try_register(client, (struct umad_reg_attr){0x04, 1, .rmpp_version = 1}) == -EINVAL);
    assert(try_register(client, (struct umad_reg_attr){0x03, 2, .rmpp_version = 2}) == -EINVAL);
    assert(try_register(client, (struct umad_reg_attr){0x03, 2, UMAD_USER_RMPP}) == -EINVAL);
    for (int id = 0; id < UMAD_CA_MAX_AGENTS; id++)
        assert(vendor_agent(client, OUI, 0) == id);
    assert(vendor_agent(client, OUI, 0) == -ENOMEM);
}

static void bad_sends_are_refused(void)
{
    connect_agents();
    assert(umad_send(client, 5, request(1, 256), 256, 0, 0) == -EIO && errno == EINVAL);
    assert(umad_send(client, 0, request(1, 256), 20, 0, 0) == -EIO && errno == EINVAL);
    assert(umad_send(client, 0, request(1, 257), 257, 0, 0) == -EIO && errno == EINVAL);
    assert(umad_send(client, 0, request(1, 256), 256, 0, 0) == 0);
}

static void an_agent_owns_the_upper_half_of_its_tids(void)
{
    connect_agents();
    assert(vendor_agent(client, OUI, 0) == 1);
    uint64_t tids[2];
    for (int agent = 0; agent < 2; agent++)
        assert(umad_send(client, agent, request(0xdead00000007, 256), 256, PATIENCE, 0) == 0);
    assert(umad_send(client, 0, request(0xbeef00000007, 256), 256, PATIENCE, 0) == -EIO && errno == EINVAL);

    for (int agent = 0; agent < 2; agent++) {
        answer(receive(server, 0, 256), 0);
        tids[agent] = be64toh(header(receive(client, agent, 256))->tid);
        assert((uint32_t)tids[agent] == 7 && tids[agent] >> 32 != 0xdead);
    }
    assert(tids[0] != tids[1]);
    assert(umad_send(client, 0, request(7, 256), 256, PATIENCE, 0) == 0);
}

static void retries_end_in_status_110(void)
{
    connect_agents();
    assert(umad_send(client, 0, request(7, 256), 256, 20, 2) == 0);

    void *notice = receive(client, 0, sizeof(struct umad_hdr));
    assert(umad_status(notice) == 110 && header(notice)->method == GET && (uint32_t)be64toh(header(notice)->tid) == 7);
    assert(be16toh(umad_get_mad_addr(notice)->lid) == port.base_lid);
    uint64_t tid = header(receive(server, 0, 256))->tid;
    assert(header(receive(server, 0, 256))->tid == tid && header(receive(server, 0, 256))->tid == tid);
    assert(umad_poll(server, 0) == -ETIMEDOUT);
}

static void a_request_with_no_timeout_gets_no_response(void)
{
    connect_agents();
    assert(umad_send(client, 0, request(1, 256), 256, 0, 0) == 0);
    answer(receive(server, 0, 256), 0);
    assert(umad_send(client, 0, request(2, 256), 256, PATIENCE, 0) == 0);
    answer(receive(server, 0, 256), 0);

    assert((uint32_t)be64toh(header(receive(client, 0, 256))->tid) == 2);
}

static void busy_and_redirects_are_responses(void)
{
    connect_agents();
    for (int status = UMAD_STATUS_BUSY; status <= UMAD_STATUS_REDIRECT; status++) {
        assert(umad_send(client, 0, request(1, 256), 256, PATIENCE, 0) == 0);
        answer(receive(server, 0, 256), status);
        assert(be16toh(header(receive(client, 0, 256))->status) == status);
    }
}

static void a_message_says_where_it_came_from(void)
{
    connect_agents();
    void *umad = request(1, 256);
    ib_mad_addr_t route = {.hop_limit = 9, .traffic_class = 5, .flow_label = 0x12345};
    route.ib_gid.global.subnet_prefix = port.gid_prefix;
    route.ib_gid.global.interface_id = port.port_guid;
    umad_set_addr(umad, port.base_lid, 1, 3, 0);
    umad_set_grh(umad, &route);
    assert(umad_send(client, 0, umad, 256, 0, 0) == 0);

    ib_mad_addr_t *from = umad_get_mad_addr(receive(server, 0, 256));
    assert(be16toh(from->lid) == port.base_lid && be32toh(from->qpn) == 1 && from->sl == 3);
    assert(from->grh_present && !memcmp(from->gid, route.gid, 16));
    assert(from->traffic_class == 5 && be32toh(from->flow_label) == 0x12345);
}

static void a_long_message_comes_whole_after_enospc(void)
{
    enum { LENGTH = 1000003 };
    connect_agents();
    void *umad = request(1, LENGTH);
    uint8_t *sent = umad_get_mad(umad);
    ((struct umad_vendor_packet *)sent)->rmpp_hdr.rmpp_rtime_flags = UMAD_RMPP_FLAG_ACTIVE;
    for (int i = HEADERS; i < LENGTH; i++)
        sent[i] = i % 251;
    assert(umad_send(client, 0, umad, LENGTH, 0, 0) == 0);

    void *small = request(0, 256);
    int length = 100;
    assert(umad_recv(server, small, &length, PATIENCE) == -EINVAL);
    length = 256;
    assert(umad_recv(server, small, &length, PATIENCE) == -ENOSPC && errno == ENOSPC && length == LENGTH);
    assert(!memcmp((uint8_t *)umad_get_mad(receive(server, 0, LENGTH)) + HEADERS, sent + HEADERS, LENGTH - HEADERS));
}

static void a_descriptor_is_readable_while_a_message_waits(void)
{
    connect_agents();
    struct pollfd both[] = {{umad_get_fd(server), POLLIN}, {umad_get_fd(client), POLLIN}};
    int length = 256;
    assert(poll(both, 2, 0) == 0);
    assert(umad_recv(server, request(0, 256), &length, 0) == -EAGAIN);
    assert(umad_recv(server, request(0, 256), &length, 1) == -ETIMEDOUT);

    assert(umad_send(client, 0, request(1, 256), 256, 0, 0) == 0);
    assert(poll(both, 2, PATIENCE) == 1 && both[0].revents == POLLIN);
    receive(server, 0, 256);
    assert(poll(both, 2, 0) == 0);
}

static int is_sm(void)
{
    assert(umad_get_port(NULL, 0, &port) == 0);
    return (be32toh(port.capmask) & IS_SM) != 0;
}

static void issm_has_one_holder_and_sets_is_sm(void)
{
    char path[256];
    assert(umad_get_issm_path(NULL, 0, path, sizeof path) == 0 && !is_sm());
    int held = open(path, O_RDWR | O_NONBLOCK);
    assert(held >= 0 && is_sm());
    assert(open(path, O_RDWR | O_NONBLOCK) == -1 && errno == EAGAIN);

    if (fork() == 0) {
        close(held);
        _exit(open(path, O_RDWR) >= 0 && is_sm() ? 0 : 1);
    }
    int status;
    usleep(100000);
    assert(waitpid(-1, &status, WNOHANG) == 0);
    close(held);
    assert(wait(&status) > 0 && status == 0);
    assert(!is_sm());
}

static void one_device_and_port_are_listed(void)
{
    char names[UMAD_MAX_DEVICES][UMAD_CA_NAME_LEN];
    __be64 guids[4];
    umad_ca_t ca;
    assert(umad_get_cas_names(names, UMAD_MAX_DEVICES) == 1 && !strcmp(names[0], port.ca_name));
    assert(umad_get_ca_portguids(names[0], guids, 4) == 2 && guids[0] == 0 && guids[1] == port.port_guid);
    assert(umad_get_ca(names[0], &ca) == 0 && ca.numports == 1 && !ca.ports[0] && ca.ports[1]->pkeys[0] == 0xffff);
    assert(umad_release_ca(&ca) == 0);
    assert(umad_open_port("mlx5_0", 1) == -ENODEV && umad_open_port(NULL, 2) == -ENODEV);
}

#define RULE(name) {#name, name}

static const struct {
    const char *name;
    void (*check)(void);
} rules[] = {
    RULE(a_claim_has_one_holder),
    RULE(bad_registrations_are_refused),
    RULE(bad_sends_are_refused),
    RULE(an_agent_owns_the_upper_half_of_its_tids),
    RULE(retries_end_in_status_110),
    RULE(a_request_with_no_timeout_gets_no_response),
    RULE(busy_and_redirects_are_responses),
    RULE(a_message_says_where_it_came_from),
    RULE(a_long_message_comes_whole_after_enospc),
    RULE(a_descriptor_is_readable_while_a_message_waits),
    RULE(issm_has_one_holder_and_sets_is_sm),
    RULE(one_device_and_port_are_listed),
};

/* With no argument, lists the rules. */
int main(int count, char *words[])
{
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (count == 1) {
            puts(rules[i].name);
        } else if (!strcmp(words[1], rules[i].name)) {
            assert(umad_init() == 0 && umad_get_port(NULL, 0, &port) == 0);
            assert((client = umad_open_port(NULL, 0)) >= 0 && (server = umad_open_port(NULL, 0)) >= 0);
            rules[i].check();
            return 0;
        }
    }
    return count > 1;
}
