// SPDX-License-Identifier: GPL-2.0 OR MIT
/* /dev/vhca: a stream of frames in each direction, for one reader and one writer. */
#include <linux/kfifo.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include "vhca.h"

DEFINE_SPINLOCK(vhca_lock);
static DECLARE_KFIFO(outbox, u8, 1 << 21);
static DECLARE_WAIT_QUEUE_HEAD(readable);

bool vhca_emit(const struct frame *frame)
{
	if (kfifo_avail(&outbox) < sizeof(*frame))
		return false;
	kfifo_in(&outbox, (const u8 *)frame, sizeof(*frame));
	wake_up(&readable);
	return true;
}

static ssize_t wire_read(struct file *file, char __user *to, size_t size, loff_t *at)
{
	unsigned int copied;

	if (wait_event_interruptible(readable, !kfifo_is_empty(&outbox)))
		return -ERESTARTSYS;
	return kfifo_to_user(&outbox, to, size, &copied) ?: copied;
}

static ssize_t wire_write(struct file *file, const char __user *from, size_t size, loff_t *at)
{
	static struct frame frame;
	static size_t filled;
	size_t done, part;

	for (done = 0; done < size; done += part) {
		part = min(size - done, sizeof(frame) - filled);
		if (copy_from_user((u8 *)&frame + filled, from + done, part))
			return -EFAULT;
		filled = (filled + part) % sizeof(frame);
		if (!filled)
			vhca_handle(&frame);
	}
	return size;
}

static const struct file_operations wire_ops = { .owner = THIS_MODULE, .read = wire_read, .write = wire_write };
static struct miscdevice wire = { .minor = MISC_DYNAMIC_MINOR, .name = "vhca", .fops = &wire_ops };

static int __init vhca_init(void)
{
	INIT_KFIFO(outbox);
	vhca_init_adapters();
	return misc_register(&wire);
}
module_init(vhca_init);

MODULE_DESCRIPTION("Virtual InfiniBand adapters for Madrigal's tests");
MODULE_LICENSE("Dual MIT/GPL");
