// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The adapters as devices: adding and removing them, their ports' state and events, and their firmware. */
#include <linux/module.h>
#include "vhca.h"

#define FIRMWARE_TIMEOUT (120 * HZ)

static struct adapter adapters[ADAPTERS];

static struct port *port_of(struct ib_device *device, u32 number)
{
	return &adapter_of(device)->ports[number - 1];
}

static bool emit(const struct frame *frame)
{
	unsigned long flags;
	bool emitted;

	spin_lock_irqsave(&vhca_lock, flags);
	emitted = vhca_emit(frame);
	spin_unlock_irqrestore(&vhca_lock, flags);
	return emitted;
}

/* As mlx5 does, this gives SMA and PMA requests to the firmware before any agent sees them. */
static int process_mad(struct ib_device *device, int flags, u32 number, const struct ib_wc *wc, const struct ib_grh *grh,
		       const struct ib_mad *in, struct ib_mad *out, size_t *size, u16 *pkey_index)
{
	const struct ib_mad_hdr *header = &in->mad_hdr;
	bool smp = header->mgmt_class == IB_MGMT_CLASS_SUBN_LID_ROUTED ||
		   header->mgmt_class == IB_MGMT_CLASS_SUBN_DIRECTED_ROUTE;
	struct frame request = { FIRMWARE, adapter_of(device)->number, number };
	struct port *port = port_of(device, number);
	bool answered;

	if ((header->method != IB_MGMT_METHOD_GET && header->method != IB_MGMT_METHOD_SET) ||
	    (smp ? header->attr_id == IB_SMP_ATTR_SM_INFO : header->mgmt_class != IB_MGMT_CLASS_PERF_MGMT))
		return IB_MAD_RESULT_SUCCESS;
	if (smp && (adapter_of(device)->traits & REFUSES_SMPS))
		return IB_MAD_RESULT_FAILURE;

	request.lid = wc ? wc->slid : be16_to_cpu(IB_LID_PERMISSIVE);
	memcpy(request.mad, in, MAD_SIZE);
	mutex_lock(&port->firmware);
	reinit_completion(&port->answered);
	answered = emit(&request) && wait_for_completion_timeout(&port->answered, FIRMWARE_TIMEOUT) &&
		   !(port->answer.flags & NO_ANSWER);
	memcpy(out, port->answer.mad, MAD_SIZE);
	mutex_unlock(&port->firmware);
	return answered ? IB_MAD_RESULT_SUCCESS | IB_MAD_RESULT_REPLY : IB_MAD_RESULT_FAILURE;
}

static int query_device(struct ib_device *device, struct ib_device_attr *attr, struct ib_udata *udata)
{
	*attr = (struct ib_device_attr){ .kernel_cap_flags = IBK_LOCAL_DMA_LKEY, .max_qp_wr = 1024, .max_cqe = 2048,
					 .max_send_sge = 2, .max_recv_sge = 1, .max_pkeys = PKEYS };
	memcpy(&attr->sys_image_guid, adapter_of(device)->order.node.info + 4, sizeof(__be64));
	return 0;
}

static enum ib_port_state state_of(const struct ib_port_info *info)
{
	return info->linkspeed_portstate & 0xf;
}

static int query_port(struct ib_device *device, u32 number, struct ib_port_attr *attr)
{
	struct ib_port_info *info = &port_of(device, number)->info;
	unsigned long flags;

	spin_lock_irqsave(&vhca_lock, flags);
	attr->lid = be16_to_cpu(info->lid);
	attr->lmc = info->mkeyprot_resv_lmc & 7;
	attr->sm_lid = be16_to_cpu(info->sm_lid);
	attr->sm_sl = info->neighbormtu_mastersmsl & 0xf;
	attr->port_cap_flags = be32_to_cpu(info->cap_mask);
	attr->state = state_of(info);
	attr->phys_state = info->portphysstate_linkdown >> 4;
	attr->active_width = info->link_width_active;
	attr->active_speed = info->linkspeedactive_enabled >> 4;
	attr->subnet_timeout = info->clientrereg_resv_subnetto & 0x1f;
	spin_unlock_irqrestore(&vhca_lock, flags);
	if (adapter_of(device)->traits & (REFUSES_SMPS | NO_QP0))
		attr->port_cap_flags |= IB_PORT_SM_DISABLED;
	attr->max_mtu = attr->active_mtu = IB_MTU_4096;
	attr->gid_tbl_len = 1;
	attr->pkey_tbl_len = PKEYS;
	return 0;
}

static int port_immutable(struct ib_device *device, u32 number, struct ib_port_immutable *fixed)
{
	*fixed = (struct ib_port_immutable){ .pkey_tbl_len = PKEYS, .gid_tbl_len = 1, .max_mad_size = MAD_SIZE,
					     .core_cap_flags = RDMA_CORE_PORT_IBA_IB };
	if (adapter_of(device)->traits & NEEDS_GRH)
		fixed->core_cap_flags |= RDMA_CORE_CAP_IB_GRH_REQUIRED;
	if (adapter_of(device)->traits & NO_QP0)
		fixed->core_cap_flags &= ~RDMA_CORE_CAP_IB_SMI;
	return 0;
}

static int query_gid(struct ib_device *device, u32 number, int index, union ib_gid *gid)
{
	*gid = port_of(device, number)->gid;
	return 0;
}

static int query_pkey(struct ib_device *device, u32 number, u16 index, u16 *pkey)
{
	if (index >= PKEYS)
		return -EINVAL;
	*pkey = port_of(device, number)->pkeys[index];
	return 0;
}

/* Opening an issm device sets IsSM, and closing it clears the bit. */
static int modify_port(struct ib_device *device, u32 number, int mask, struct ib_port_modify *how)
{
	struct frame frame = { IS_SM, adapter_of(device)->number, number, how->set_port_cap_mask & IB_PORT_SM ? SET : 0 };

	if (!((how->set_port_cap_mask | how->clr_port_cap_mask) & IB_PORT_SM))
		return 0;
	return emit(&frame) ? 0 : -ENOMEM;
}

/* libibverbs' provider for QLogic adapters, at ABI version 1, passes every verb to the kernel. So it serves here too. */
static const struct ib_device_ops device_ops = {
	.owner = THIS_MODULE, .driver_id = RDMA_DRIVER_QIB, .uverbs_abi_ver = 1,
	.query_device = query_device, .query_port = query_port, .get_port_immutable = port_immutable,
	.query_gid = query_gid, .query_pkey = query_pkey, .modify_port = modify_port, .process_mad = process_mad,
};

static void set_registered(struct adapter *adapter, bool registered)
{
	spin_lock_irq(&vhca_lock);
	adapter->registered = registered;
	spin_unlock_irq(&vhca_lock);
}

static int add_device(struct adapter *adapter)
{
	const struct frame *order = &adapter->order;
	struct ib_device *device;
	int error;

	if (adapter->hca)
		return -EEXIST;
	adapter->hca = ib_alloc_device(vhca, device);
	if (!adapter->hca)
		return -ENOMEM;
	adapter->hca->adapter = adapter;
	adapter->traits = order->flags;
	device = &adapter->hca->device;
	device->node_type = RDMA_NODE_IB_CA;
	device->phys_port_cnt = order->port;
	device->num_comp_vectors = 1;
	device->uverbs_cmd_mask |= BIT_ULL(IB_USER_VERBS_CMD_POST_SEND) | BIT_ULL(IB_USER_VERBS_CMD_POST_RECV) |
				   BIT_ULL(IB_USER_VERBS_CMD_POLL_CQ) | BIT_ULL(IB_USER_VERBS_CMD_REQ_NOTIFY_CQ);
	memcpy(&device->node_guid, order->node.info + 12, sizeof(__be64));
	memcpy(device->node_desc, order->node.description, sizeof(device->node_desc));
	ib_set_device_ops(device, &device_ops);
	ib_set_device_ops(device, &vhca_queue_ops);
	if (adapter->traits & NO_VERBS)
		device->ops.alloc_ucontext = NULL;

	error = ib_register_device(device, order->node.name, NULL);
	if (error) {
		ib_dealloc_device(device);
		adapter->hca = NULL;
	}
	set_registered(adapter, !error);
	return error;
}

static int remove_device(struct adapter *adapter)
{
	if (!adapter->hca)
		return -ENODEV;
	set_registered(adapter, false);
	ib_unregister_device(&adapter->hca->device);
	ib_dealloc_device(&adapter->hca->device);
	adapter->hca = NULL;
	return 0;
}

/* Registration asks the firmware for its counters, so it cannot run on the thread that writes the answers. */
static void carry_out(struct work_struct *work)
{
	struct adapter *adapter = container_of(work, struct adapter, work);
	struct frame done = { adapter->order.kind, adapter->number };
	int error = done.kind == ADD ? add_device(adapter) : remove_device(adapter);

	if (error) {
		pr_err("vhca: adapter %d: error %d\n", adapter->number, error);
		done.flags = FAILED;
	}
	emit(&done);
}

static void raise(struct adapter *adapter, u32 port, enum ib_event_type type)
{
	if (adapter->registered)
		ib_dispatch_event(&(struct ib_event){ .device = &adapter->hca->device, .element.port_num = port, .event = type });
}

/* Like mlx5, this has no event for a new SM LID alone. */
static void update_port(struct adapter *adapter, const struct frame *frame)
{
	struct port *port = &adapter->ports[frame->port - 1];
	struct ib_port_info before = port->info;
	bool active, new_pkeys = false;
	int i;

	memcpy(&port->info, frame->state.info, sizeof(port->info));
	active = state_of(&port->info) == IB_PORT_ACTIVE;
	if (active != (state_of(&before) == IB_PORT_ACTIVE))
		raise(adapter, frame->port, active ? IB_EVENT_PORT_ACTIVE : IB_EVENT_PORT_ERR);
	if (port->info.lid != before.lid)
		raise(adapter, frame->port, IB_EVENT_LID_CHANGE);
	if (memcmp(port->gid.raw, frame->gid, sizeof(frame->gid))) {
		memcpy(port->gid.raw, frame->gid, sizeof(frame->gid));
		raise(adapter, frame->port, IB_EVENT_GID_CHANGE);
	}
	for (i = 0; i < PKEYS; i++) {
		new_pkeys |= port->pkeys[i] != be16_to_cpu(frame->state.pkeys[i]);
		port->pkeys[i] = be16_to_cpu(frame->state.pkeys[i]);
	}
	if (new_pkeys)
		raise(adapter, frame->port, IB_EVENT_PKEY_CHANGE);
	if (frame->flags & REREGISTER)
		raise(adapter, frame->port, IB_EVENT_CLIENT_REREGISTER);
}

void vhca_handle(const struct frame *frame)
{
	struct adapter *adapter;

	if (WARN_ON(frame->adapter >= ADAPTERS || frame->port < 1 || frame->port > PORTS))
		return;
	adapter = &adapters[frame->adapter];
	spin_lock_irq(&vhca_lock);
	switch (frame->kind) {
	case PACKET:
		vhca_receive(adapter, frame);
		break;
	case FIRMWARE:
		adapter->ports[frame->port - 1].answer = *frame;
		complete(&adapter->ports[frame->port - 1].answered);
		break;
	case PORT_STATE:
		update_port(adapter, frame);
		break;
	case ADD:
	case REMOVE:
		adapter->order = *frame;
		queue_work(system_long_wq, &adapter->work);
		break;
	}
	spin_unlock_irq(&vhca_lock);
}

void vhca_init_adapters(void)
{
	int a, p;

	for (a = 0; a < ADAPTERS; a++) {
		adapters[a].number = a;
		INIT_WORK(&adapters[a].work, carry_out);
		INIT_LIST_HEAD(&adapters[a].qps);
		for (p = 0; p < PORTS; p++) {
			mutex_init(&adapters[a].ports[p].firmware);
			init_completion(&adapters[a].ports[p].answered);
		}
	}
}
