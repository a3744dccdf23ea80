/*
 * The other side of the kernel tests: libibumad, libibverbs and the kernel's RMPP, with none of Madrigal's code.
 *
 *   mad-peer serve DEVICE
 *   mad-peer ask   DEVICE GID QP METHOD SEND WANT COUNT    COUNT 0 goes on until standard input ends
 *   mad-peer junk  DEVICE GID QP LENGTH                    one datagram that is no MAD
 *
 * A request carries a known pattern, and its modifier says how much of that pattern it wants back.
 */
#include <endian.h>
#include <errno.h>
#include <error.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <infiniband/umad.h>
#include <infiniband/umad_types.h>
#include <infiniband/verbs.h>

#define CHECK(ok) ((ok) ? (void)0 : error(1, errno, "line %d: %s", __LINE__, #ok))

enum { CLASS = 0x33, OUI = 0x123456, HEADERS = 40, ONE_PACKET = 216, LONGEST = 2 << 20, GRH = 40, WINDOW = 8 };
enum { EXCHANGE = 0x10, HARD_OF_HEARING = 0x11, ELSEWHERE = 0x12 };
enum { PATIENCE_MS = 120000, RMPP_RETRIES = 7 };

static int fd;
static uint32_t agent;
static struct ib_user_mad *umad;
static struct umad_vendor_packet *mad;

static struct {
	struct ibv_pd *pd;
	struct ibv_comp_channel *channel;
	struct ibv_cq *sent, *received;
	struct ibv_qp *qp;
	struct ibv_mr *mr;
	union ibv_gid gid;
	_Alignas(8) uint8_t buffer[1024];
} ud;

static uint8_t pattern(int i)
{
	return i * 31 + i / 251;
}

static int has_pattern(struct umad_vendor_packet *in, int length)
{
	for (int i = 0; i < length - HEADERS; i++)
		if (((uint8_t *)in)[HEADERS + i] != pattern(i))
			return 0;
	return 1;
}

/* Gives the length of the message, which goes by RMPP if one packet cannot hold it. */
static int fill(struct umad_vendor_packet *out, int data)
{
	memset(&out->rmpp_hdr, 0, sizeof out->rmpp_hdr);
	if (data > ONE_PACKET) {
		out->rmpp_hdr.rmpp_version = UMAD_RMPP_VERSION;
		out->rmpp_hdr.rmpp_type = 1;
		out->rmpp_hdr.rmpp_rtime_flags = UMAD_RMPP_FLAG_ACTIVE;
	} else {
		data = ONE_PACKET;
	}
	for (int i = 0; i < data; i++)
		((uint8_t *)out)[HEADERS + i] = pattern(i);
	return HEADERS + data;
}

static int answer(struct umad_vendor_packet *request, int length, int want)
{
	request->mad_hdr.status = htobe16(has_pattern(request, length) ? 0 : UMAD_STATUS_INVALID_ATTR_VALUE);
	request->mad_hdr.method = UMAD_METHOD_GET_RESP;
	return fill(request, want);
}

static void open_umad(const char *device, uint64_t methods)
{
	struct umad_reg_attr claim = {
		.mgmt_class = CLASS, .mgmt_class_version = 1, .method_mask = { methods }, .oui = OUI, .rmpp_version = 1
	};

	CHECK((fd = umad_open_port(device, 1)) >= 0);
	CHECK((errno = umad_register2(fd, &claim, &agent)) == 0);
	CHECK(umad = calloc(1, umad_size() + HEADERS + LONGEST));
	mad = umad_get_mad(umad);
}

static int receive(void)
{
	int length = HEADERS + LONGEST;

	CHECK(umad_recv(fd, umad, &length, -1) >= 0);
	return length;
}

static void open_ud(const char *name)
{
	struct ibv_device **device = ibv_get_device_list(NULL);
	struct ibv_context *context;

	while (*device && strcmp(ibv_get_device_name(*device), name))
		device++;
	CHECK(*device && (context = ibv_open_device(*device)));
	CHECK(ibv_query_gid(context, 1, 0, &ud.gid) == 0);
	CHECK(ud.pd = ibv_alloc_pd(context));
	CHECK(ud.mr = ibv_reg_mr(ud.pd, ud.buffer, sizeof ud.buffer, IBV_ACCESS_LOCAL_WRITE));
	CHECK(ud.channel = ibv_create_comp_channel(context));
	CHECK(ud.sent = ibv_create_cq(context, 4, NULL, NULL, 0));
	CHECK(ud.received = ibv_create_cq(context, 4, NULL, ud.channel, 0));

	struct ibv_qp_init_attr shape = {
		.send_cq = ud.sent, .recv_cq = ud.received, .cap = { 4, 4, 1, 1 }, .qp_type = IBV_QPT_UD, .sq_sig_all = 1
	};
	struct ibv_qp_attr state = { .qp_state = IBV_QPS_INIT, .qkey = UMAD_QKEY, .port_num = 1 };

	CHECK(ud.qp = ibv_create_qp(ud.pd, &shape));
	CHECK(ibv_modify_qp(ud.qp, &state, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY) == 0);
	state.qp_state = IBV_QPS_RTR;
	CHECK(ibv_modify_qp(ud.qp, &state, IBV_QP_STATE) == 0);
	state.qp_state = IBV_QPS_RTS;
	CHECK(ibv_modify_qp(ud.qp, &state, IBV_QP_STATE | IBV_QP_SQ_PSN) == 0);
}

static void expect_on_ud(void)
{
	struct ibv_sge room = { (uintptr_t)ud.buffer, GRH + sizeof *mad, ud.mr->lkey };
	struct ibv_recv_wr request = { .sg_list = &room, .num_sge = 1 }, *bad;

	CHECK(ibv_req_notify_cq(ud.received, 0) == 0 && ibv_post_recv(ud.qp, &request, &bad) == 0);
}

static void send_on_ud(struct ibv_ah *to, uint32_t qp, void *bytes, int length)
{
	struct ibv_sge piece = { (uintptr_t)bytes, length, ud.mr->lkey };
	struct ibv_send_wr request = {
		.sg_list = &piece, .num_sge = 1, .opcode = IBV_WR_SEND, .wr.ud = { to, qp, UMAD_QKEY }
	}, *bad;
	struct ibv_wc done;

	CHECK(to && ibv_post_send(ud.qp, &request, &bad) == 0);
	while (ibv_poll_cq(ud.sent, 1, &done) == 0)
		continue;
	CHECK(done.status == IBV_WC_SUCCESS && ibv_destroy_ah(to) == 0);
}

static void serve_ud(void)
{
	void *reply = ud.buffer + sizeof ud.buffer / 2, *unused;
	struct ibv_cq *cq;
	struct ibv_wc came;

	CHECK(ibv_get_cq_event(ud.channel, &cq, &unused) == 0);
	ibv_ack_cq_events(cq, 1);
	CHECK(ibv_poll_cq(cq, 1, &came) == 1 && came.status == IBV_WC_SUCCESS);

	struct ibv_ah *to = ibv_create_ah_from_wc(ud.pd, &came, (struct ibv_grh *)ud.buffer, 1);

	memcpy(reply, ud.buffer + GRH, sizeof *mad);
	expect_on_ud();
	printf("served on QP %u\n", ud.qp->qp_num);
	send_on_ud(to, came.src_qp, reply, answer(reply, sizeof *mad, 0));
}

static int redirect(void)
{
	struct umad_class_port_info info = {
		.base_ver = 1, .class_ver = 1, .redir_pkey = htobe16(0xffff),
		.redir_qp = htobe32(ud.qp->qp_num), .redir_qkey = htobe32(UMAD_QKEY)
	};

	memcpy(info.redir_gid, ud.gid.raw, sizeof ud.gid);
	memcpy(mad->data, &info, sizeof info);
	mad->mad_hdr.method = UMAD_METHOD_GET_RESP;
	mad->mad_hdr.status = htobe16(UMAD_STATUS_REDIRECT);
	mad->mad_hdr.attr_id = htobe16(UMAD_ATTR_CLASS_PORT_INFO);
	printf("redirected\n");
	return sizeof *mad;
}

static void serve_umad(void)
{
	static __be64 last_id;
	static unsigned tries;
	int length = receive(), attribute = be16toh(mad->mad_hdr.attr_id);
	unsigned modifier = be32toh(mad->mad_hdr.attr_mod);

	/* An ACK for a transfer that has ended, or a response of ours that was never acknowledged. */
	if (umad_status(umad) || (mad->rmpp_hdr.rmpp_type > 1))
		return;
	if (attribute == HARD_OF_HEARING) {
		tries = mad->mad_hdr.tid == last_id ? tries + 1 : 1;
		last_id = mad->mad_hdr.tid;
		printf("try %u\n", tries);
		if (!modifier || tries < modifier)
			return;
	} else if (length > (int)sizeof *mad) {
		printf("got %d bytes from QP %u\n", length - HEADERS, be32toh(umad->addr.qpn));
	}
	length = attribute == ELSEWHERE ? redirect() : answer(mad, length, modifier);
	CHECK(umad_send(fd, agent, umad, length, 0, RMPP_RETRIES) == 0);
}

static void serve(const char *device)
{
	open_umad(device, 1 << UMAD_METHOD_GET | 1 << UMAD_METHOD_SET);
	open_ud(device);
	expect_on_ud();
	printf("serving\n");
	for (;;) {
		struct pollfd ready[] = { { fd, POLLIN, 0 }, { ud.channel->fd, POLLIN, 0 }, { 0, POLLIN, 0 } };

		CHECK(poll(ready, 3, -1) > 0);
		if (ready[0].revents)
			serve_umad();
		else if (ready[1].revents)
			serve_ud();
		else
			return;
	}
}

static void send_request(ib_mad_addr_t to, int method, int data, int want)
{
	static unsigned id;

	umad->addr = to;
	mad->mad_hdr = (struct umad_hdr){
		.base_version = 1, .mgmt_class = CLASS, .class_version = 1, .method = method,
		.tid = htobe64(++id), .attr_id = htobe16(EXCHANGE), .attr_mod = htobe32(want)
	};
	memcpy(mad->oui, (uint8_t[]){ OUI >> 16, OUI >> 8 & 0xff, OUI & 0xff }, sizeof mad->oui);
	/* With no retries for a single packet, whatever is lost shows. */
	CHECK(umad_send(fd, agent, umad, fill(mad, data), PATIENCE_MS, data > ONE_PACKET ? RMPP_RETRIES : 0) == 0);
}

static void ask(ib_mad_addr_t to, int method, int data, int want, int count)
{
	int sent = 0, answered = 0, window = count ? 1 : WINDOW;

	for (;;) {
		while (sent - answered < window && (count ? sent < count : !poll(&(struct pollfd){ 0, POLLIN, 0 }, 1, 0))) {
			send_request(to, method, data, want);
			sent++;
		}
		if (sent == answered)
			break;

		int length = receive();

		CHECK((errno = umad_status(umad)) == 0);
		if (be16toh(mad->mad_hdr.status) == UMAD_STATUS_REDIRECT) {
			struct umad_class_port_info info;

			memcpy(&info, mad->data, sizeof info);
			CHECK(be32toh(info.redir_qkey) == UMAD_QKEY && be16toh(info.redir_pkey) == 0xffff);
			memcpy(to.gid, info.redir_gid, sizeof to.gid);
			to.qpn = info.redir_qp;
			printf("redirected by QP %u to QP %u\n", be32toh(umad->addr.qpn), be32toh(to.qpn));
			send_request(to, method, data, want);
			continue;
		}
		CHECK(mad->mad_hdr.status == 0 && umad->addr.qpn == to.qpn);
		CHECK(length == HEADERS + (want > ONE_PACKET ? want : ONE_PACKET) && has_pattern(mad, length));
		answered++;
	}
	printf("%d answered by QP %u\n", answered, be32toh(to.qpn));
}

int main(int count, char **word)
{
	setlinebuf(stdout);
	if (count == 3 && !strcmp(word[1], "serve")) {
		serve(word[2]);
	} else if (count == 9 && !strcmp(word[1], "ask")) {
		ib_mad_addr_t to = { .qpn = htobe32(atoi(word[4])), .grh_present = 1, .hop_limit = 64 };

		CHECK(inet_pton(AF_INET6, word[3], to.gid) == 1);
		open_umad(word[2], 0);
		ask(to, atoi(word[5]), atoi(word[6]), atoi(word[7]), atoi(word[8]));
	} else if (count == 6 && !strcmp(word[1], "junk")) {
		struct ibv_ah_attr to = { .grh.hop_limit = 64, .is_global = 1, .port_num = 1 };

		CHECK(inet_pton(AF_INET6, word[3], to.grh.dgid.raw) == 1);
		open_ud(word[2]);
		send_on_ud(ibv_create_ah(ud.pd, &to), atoi(word[4]), ud.buffer, atoi(word[5]));
	} else {
		error(2, 0, "the arguments are described at the top of mad-peer.c");
	}
	return 0;
}
