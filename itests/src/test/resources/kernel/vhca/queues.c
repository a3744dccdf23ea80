// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The verbs that move packets: queue pairs, completion queues, address handles and memory regions. */
#include <linux/kfifo.h>
#include <rdma/ib_umem.h>
#include "vhca.h"

#define PARTITION 0x7fff

struct vcontext { struct ib_ucontext context; };
struct vpd { struct ib_pd pd; };
struct vmr { struct ib_mr mr; struct ib_umem *umem; };
struct vah { struct ib_ah ah; struct rdma_ah_attr attr; };
struct vcq { struct ib_cq cq; bool armed; DECLARE_KFIFO(done, struct ib_wc, 2048); };
struct posted { u64 wr_id; struct ib_sge buffer; };

struct vqp {
	struct ib_qp qp;
	struct list_head link;
	u8 port;
	u16 pkey_index;
	u32 qkey;
	DECLARE_KFIFO(posted, struct posted, 1024);
};

/* The regions of programs, by L_Key. Key 0 is the kernel's own memory. */
static DEFINE_XARRAY_ALLOC1(regions);
static u32 last_qp_number = 1;

static bool copy(const struct ib_sge *sge, void *bytes, size_t length, bool to_memory)
{
	struct vmr *region = xa_load(&regions, sge->lkey);
	struct sg_table *pages;

	if (!sge->lkey) {
		memcpy(to_memory ? (void *)sge->addr : bytes, to_memory ? bytes : (void *)sge->addr, length);
		return true;
	}
	if (!region || sge->addr < region->umem->address)
		return false;
	pages = &region->umem->sgt_append.sgt;
	return sg_copy_buffer(pages->sgl, pages->orig_nents, bytes, length,
			      sge->addr - region->umem->address + ib_umem_offset(region->umem), !to_memory) == length;
}

static void finish(struct ib_cq *ibcq, const struct ib_wc *wc)
{
	struct vcq *cq = container_of(ibcq, struct vcq, cq);

	WARN_ON_ONCE(!kfifo_in(&cq->done, wc, 1));
	if (cq->armed) {
		cq->armed = false;
		ibcq->comp_handler(ibcq, ibcq->cq_context);
	}
}

static int poll_cq(struct ib_cq *cq, int count, struct ib_wc *wc)
{
	return kfifo_out_spinlocked(&container_of(cq, struct vcq, cq)->done, wc, count, &vhca_lock);
}

static int notify_cq(struct ib_cq *ibcq, enum ib_cq_notify_flags how)
{
	struct vcq *cq = container_of(ibcq, struct vcq, cq);
	unsigned long flags;
	int missed;

	spin_lock_irqsave(&vhca_lock, flags);
	cq->armed = true;
	missed = (how & IB_CQ_REPORT_MISSED_EVENTS) && !kfifo_is_empty(&cq->done);
	spin_unlock_irqrestore(&vhca_lock, flags);
	return missed;
}

static int send_one(struct vqp *qp, const struct ib_ud_wr *wr)
{
	struct adapter *adapter = adapter_of(qp->qp.device);
	const struct rdma_ah_attr *to = &container_of(wr->ah, struct vah, ah)->attr;
	struct ib_wc wc = { .wr_id = wr->wr.wr_id, .opcode = IB_WC_SEND, .qp = &qp->qp, .port_num = qp->port };
	struct frame packet = {
		PACKET, adapter->number, qp->port, rdma_ah_get_ah_flags(to) & IB_AH_GRH ? HAS_GRH : 0,
		.qp = qp->qp.qp_num, .remote_qp = wr->remote_qpn,
		.qkey = wr->remote_qkey & IB_QP_SET_QKEY ? qp->qkey : wr->remote_qkey,
		.lid = rdma_ah_get_dlid(to), .sl = to->sl, .path_bits = rdma_ah_get_path_bits(to),
		.pkey_index = qp->qp.qp_type == IB_QPT_GSI ? wr->pkey_index : qp->pkey_index,
		.flow_label = to->grh.flow_label, .hop_limit = to->grh.hop_limit, .traffic_class = to->grh.traffic_class,
	};
	const struct ib_sge *sge;
	size_t at = 0;

	/* A virtual function of mlx5 has a QP0, and fails in this way when it is used. */
	if (qp->qp.qp_type == IB_QPT_SMI && (adapter->traits & REFUSES_SMPS))
		return -EPERM;
	memcpy(packet.gid, to->grh.dgid.raw, sizeof(packet.gid));
	for (sge = wr->wr.sg_list; sge < wr->wr.sg_list + wr->wr.num_sge; at += sge++->length)
		if (sge->length > MAD_SIZE - at || !copy(sge, packet.mad + at, sge->length, false))
			return -EINVAL;
	if (!vhca_emit(&packet))
		return -ENOMEM;
	finish(qp->qp.send_cq, &wc);
	return 0;
}

static int post_send(struct ib_qp *qp, const struct ib_send_wr *wr, const struct ib_send_wr **bad)
{
	unsigned long flags;
	int error = 0;

	spin_lock_irqsave(&vhca_lock, flags);
	for (; wr && !error; wr = wr->next) {
		error = send_one(container_of(qp, struct vqp, qp), ud_wr(wr));
		if (error)
			*bad = wr;
	}
	spin_unlock_irqrestore(&vhca_lock, flags);
	return error;
}

static int post_recv(struct ib_qp *qp, const struct ib_recv_wr *wr, const struct ib_recv_wr **bad)
{
	for (; wr; wr = wr->next) {
		struct posted posted = { wr->wr_id, *wr->sg_list };

		if (!kfifo_in_spinlocked(&container_of(qp, struct vqp, qp)->posted, &posted, 1, &vhca_lock)) {
			*bad = wr;
			return -ENOMEM;
		}
	}
	return 0;
}

/* QP1 takes packets of every partition in the port's table, and a UD queue pair only those of its own. */
static struct vqp *receiver_of(struct adapter *adapter, const struct frame *packet)
{
	const u16 *pkeys = adapter->ports[packet->port - 1].pkeys;
	struct vqp *qp;

	list_for_each_entry(qp, &adapter->qps, link)
		if (qp->port == packet->port && qp->qp.qp_num == packet->qp)
			return packet->qp > 1 && (pkeys[qp->pkey_index] ^ pkeys[packet->pkey_index]) & PARTITION ? NULL : qp;
	return NULL;
}

void vhca_receive(struct adapter *adapter, const struct frame *packet)
{
	struct vqp *qp = receiver_of(adapter, packet);
	struct { struct ib_grh grh; u8 mad[MAD_SIZE]; } bytes = {};
	struct ib_wc wc = { .opcode = IB_WC_RECV, .byte_len = sizeof(bytes), .src_qp = packet->remote_qp,
			    .slid = packet->lid, .sl = packet->sl, .dlid_path_bits = packet->path_bits,
			    .pkey_index = packet->pkey_index, .port_num = packet->port };
	struct posted posted;

	if (!qp || !kfifo_out(&qp->posted, &posted, 1))
		return;
	if (packet->flags & HAS_GRH) {
		wc.wc_flags = IB_WC_GRH;
		bytes.grh.version_tclass_flow = cpu_to_be32(6 << 28 | packet->traffic_class << 20 | packet->flow_label);
		bytes.grh.next_hdr = 0x1b;
		bytes.grh.hop_limit = packet->hop_limit;
		memcpy(bytes.grh.sgid.raw, packet->gid, sizeof(packet->gid));
		bytes.grh.dgid = adapter->ports[packet->port - 1].gid;
	}
	memcpy(bytes.mad, packet->mad, MAD_SIZE);
	if (posted.buffer.length < sizeof(bytes) || !copy(&posted.buffer, &bytes, sizeof(bytes), true))
		wc.status = IB_WC_LOC_LEN_ERR;
	wc.wr_id = posted.wr_id;
	wc.qp = &qp->qp;
	finish(qp->qp.recv_cq, &wc);
}

static void announce(enum kind kind, struct ib_qp *qp)
{
	if (qp->qp_type == IB_QPT_UD)
		vhca_emit(&(struct frame){ kind, adapter_of(qp->device)->number, .qp = qp->qp_num });
}

static int create_qp(struct ib_qp *ibqp, struct ib_qp_init_attr *attr, struct ib_udata *udata)
{
	struct vqp *qp = container_of(ibqp, struct vqp, qp);

	if (attr->qp_type != IB_QPT_SMI && attr->qp_type != IB_QPT_GSI && attr->qp_type != IB_QPT_UD)
		return -EOPNOTSUPP;
	INIT_KFIFO(qp->posted);
	qp->port = attr->port_num;
	spin_lock_irq(&vhca_lock);
	ibqp->qp_num = attr->qp_type == IB_QPT_UD ? ++last_qp_number : attr->qp_type == IB_QPT_GSI;
	list_add(&qp->link, &adapter_of(ibqp->device)->qps);
	announce(OPEN_QP, ibqp);
	spin_unlock_irq(&vhca_lock);
	return 0;
}

static int modify_qp(struct ib_qp *ibqp, struct ib_qp_attr *attr, int mask, struct ib_udata *udata)
{
	struct vqp *qp = container_of(ibqp, struct vqp, qp);

	if ((mask & IB_QP_PKEY_INDEX) && attr->pkey_index >= PKEYS)
		return -EINVAL;
	spin_lock_irq(&vhca_lock);
	if (mask & IB_QP_PORT)
		qp->port = attr->port_num;
	if (mask & IB_QP_PKEY_INDEX)
		qp->pkey_index = attr->pkey_index;
	if (mask & IB_QP_QKEY)
		qp->qkey = attr->qkey;
	if ((mask & IB_QP_STATE) && attr->qp_state == IB_QPS_RESET)
		kfifo_reset(&qp->posted);
	spin_unlock_irq(&vhca_lock);
	return 0;
}

static int destroy_qp(struct ib_qp *qp, struct ib_udata *udata)
{
	spin_lock_irq(&vhca_lock);
	list_del(&container_of(qp, struct vqp, qp)->link);
	announce(CLOSE_QP, qp);
	spin_unlock_irq(&vhca_lock);
	return 0;
}

static int create_cq(struct ib_cq *cq, const struct ib_cq_init_attr *attr, struct ib_udata *udata)
{
	INIT_KFIFO(container_of(cq, struct vcq, cq)->done);
	cq->cqe = attr->cqe;
	return 0;
}

static int create_ah(struct ib_ah *ah, struct rdma_ah_init_attr *attr, struct ib_udata *udata)
{
	struct rdma_ah_attr *kept = &container_of(ah, struct vah, ah)->attr;

	*kept = *attr->ah_attr;
	kept->grh.sgid_attr = NULL;
	return 0;
}

/* ib_mad matches a response by the address that its request went to. */
static int query_ah(struct ib_ah *ah, struct rdma_ah_attr *attr)
{
	*attr = container_of(ah, struct vah, ah)->attr;
	return 0;
}

static struct ib_mr *reg_user_mr(struct ib_pd *pd, u64 start, u64 length, u64 iova, int access, struct ib_udata *udata)
{
	struct vmr *region = kzalloc(sizeof(*region), GFP_KERNEL);
	int error;

	if (!region)
		return ERR_PTR(-ENOMEM);
	region->umem = ib_umem_get(pd->device, start, length, access);
	error = PTR_ERR_OR_ZERO(region->umem) ?: xa_alloc(&regions, &region->mr.lkey, region, xa_limit_31b, GFP_KERNEL);
	if (!error)
		return &region->mr;
	if (!IS_ERR(region->umem))
		ib_umem_release(region->umem);
	kfree(region);
	return ERR_PTR(error);
}

static int dereg_mr(struct ib_mr *mr, struct ib_udata *udata)
{
	struct vmr *region = container_of(mr, struct vmr, mr);

	spin_lock_irq(&vhca_lock);
	xa_erase(&regions, mr->lkey);
	spin_unlock_irq(&vhca_lock);
	ib_umem_release(region->umem);
	kfree(region);
	return 0;
}

/* The core requires these, and there is no state behind them. */
static int alloc_context(struct ib_ucontext *context, struct ib_udata *udata) { return 0; }
static void release_context(struct ib_ucontext *context) {}
static int alloc_or_free_pd(struct ib_pd *pd, struct ib_udata *udata) { return 0; }
static int destroy_cq(struct ib_cq *cq, struct ib_udata *udata) { return 0; }
static int destroy_ah(struct ib_ah *ah, u32 flags) { return 0; }
static struct ib_mr *get_dma_mr(struct ib_pd *pd, int access) { return ERR_PTR(-EOPNOTSUPP); }

const struct ib_device_ops vhca_queue_ops = {
	.alloc_ucontext = alloc_context, .dealloc_ucontext = release_context, .disassociate_ucontext = release_context,
	.alloc_pd = alloc_or_free_pd, .dealloc_pd = alloc_or_free_pd,
	.get_dma_mr = get_dma_mr, .reg_user_mr = reg_user_mr, .dereg_mr = dereg_mr,
	.create_cq = create_cq, .destroy_cq = destroy_cq, .poll_cq = poll_cq, .req_notify_cq = notify_cq,
	.create_qp = create_qp, .modify_qp = modify_qp, .destroy_qp = destroy_qp,
	.post_send = post_send, .post_recv = post_recv,
	.create_ah = create_ah, .create_user_ah = create_ah, .query_ah = query_ah, .destroy_ah = destroy_ah,
	INIT_RDMA_OBJ_SIZE(ib_ucontext, vcontext, context), INIT_RDMA_OBJ_SIZE(ib_pd, vpd, pd),
	INIT_RDMA_OBJ_SIZE(ib_cq, vcq, cq), INIT_RDMA_OBJ_SIZE(ib_qp, vqp, qp), INIT_RDMA_OBJ_SIZE(ib_ah, vah, ah),
};
