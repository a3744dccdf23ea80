/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Virtual InfiniBand adapters for the tests. Their links and firmware are on the far side of /dev/vhca, and Linux's own
 * ib_mad, ib_umad, ib_uverbs and sysfs run above them. They have QP0, QP1 and UD queue pairs for packets of MAD size.
 */
#ifndef VHCA_H
#define VHCA_H

#include <rdma/ib_mad.h>
#include <rdma/ib_smi.h>
#include <rdma/ib_verbs.h>

#define ADAPTERS 4
#define PORTS 2
#define PKEYS 128
#define MAD_SIZE 256

/* Frame.java has the same two enums and the same layout, and says what each kind carries. */
enum kind { PACKET, FIRMWARE, PORT_STATE, ADD, REMOVE, IS_SM, OPEN_QP, CLOSE_QP };

enum {
	HAS_GRH = 1, NO_ANSWER = 1, REREGISTER = 1, FAILED = 1, SET = 1,
	REFUSES_SMPS = 1, NEEDS_GRH = 2, NO_QP0 = 4, NO_VERBS = 8,
};

struct frame {
	u8 kind, adapter, port, flags;
	u32 qp, remote_qp, qkey, flow_label;
	u16 lid, pkey_index;
	u8 sl, path_bits, hop_limit, traffic_class;
	u8 gid[16];
	union {
		u8 mad[MAD_SIZE];
		struct {
			u8 info[64];
			__be16 pkeys[PKEYS];
		} state;
		struct {
			u8 info[64];
			char description[64];
			char name[32];
		} node;
	};
} __packed;

struct port {
	struct ib_port_info info;
	union ib_gid gid;
	u16 pkeys[PKEYS];
	/* The firmware takes one request at a time. */
	struct mutex firmware;
	struct completion answered;
	struct frame answer;
};

/* It outlives its device, so that frames which cross a removal find something. */
struct adapter {
	u8 number, traits;
	struct frame order;
	struct work_struct work;
	struct vhca *hca;
	bool registered;
	struct list_head qps;
	struct port ports[PORTS];
};

struct vhca {
	struct ib_device device;
	struct adapter *adapter;
};

static inline struct adapter *adapter_of(struct ib_device *device)
{
	return container_of(device, struct vhca, device)->adapter;
}

/* Guards the ports' state and all queues. */
extern spinlock_t vhca_lock;
extern const struct ib_device_ops vhca_queue_ops;

/* wire.c. Call it with the lock held. */
bool vhca_emit(const struct frame *frame);
/* queues.c */
void vhca_receive(struct adapter *adapter, const struct frame *packet);
/* device.c */
void vhca_init_adapters(void);
void vhca_handle(const struct frame *frame);

#endif
