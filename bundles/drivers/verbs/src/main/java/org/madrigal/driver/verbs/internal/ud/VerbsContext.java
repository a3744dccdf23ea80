package org.madrigal.driver.verbs.internal.ud;

import static org.madrigal.driver.jnr.internal.LibC.C;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.driver.jnr.internal.Native;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.InlineVerbs;
import org.madrigal.driver.verbs.internal.abi.LibVerbs;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvAsyncEvent;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvCompChannel;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvContext;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvPortAttr;
import org.madrigal.driver.verbs.internal.host.DeviceFiles;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.driver.verbs.internal.work.LoopQueue;

/** A device opened through libibverbs, with the one protection domain and completion channel of its queue pairs. */
public final class VerbsContext implements AutoCloseable {
    private static final int ROOM_FOR_PORT_ATTRIBUTES = 256;

    final LibVerbs library;
    final SelectedPort selected;
    final PortName port;
    final long pointer;
    final long protectionDomain;
    final long channel;
    final InlineVerbs inline;
    final AddressHandles addressHandles;

    private final String node;
    private final boolean requiresGrh;
    private final Map<Long, UdQueuePair> byCompletionQueue = new LinkedHashMap<>();
    private final Cleanup resources;
    private int pKeyIndex;

    public VerbsContext(SelectedPort selected, Sysfs sysfs, LoopQueue loopQueue, EventLoop loop) throws IOException {
        this.selected = selected;
        port = selected.gsi();
        node = sysfs.verbsNode(port.device());
        library = LibVerbs.load();
        try (var opened = new Cleanup()) {
            pointer = openDevice(library, port.device(), node);
            opened.add(() -> library.ibv_close_device(pointer));
            byte[] attributes = new byte[ROOM_FOR_PORT_ATTRIBUTES];
            int errno = library.ibv_query_port(pointer, port.number(), attributes);
            if (errno != 0) {
                throw new IOException("libibverbs cannot query " + port + " (" + C.strerror(errno) + ")");
            }
            requiresGrh = (attributes[IbvPortAttr.FLAGS] & Constants.IBV_QPF_GRH_REQUIRED) != 0;
            protectionDomain = created(library.ibv_alloc_pd(pointer), "a protection domain");
            opened.add(() -> library.ibv_dealloc_pd(protectionDomain));
            channel = created(library.ibv_create_comp_channel(pointer), "a completion channel");
            opened.add(this::destroyChannel);
            for (int fd : List.of(eventFd(), completionFd())) {
                Native.check(C.fcntl(fd, Constants.F_SETFL, Constants.O_NONBLOCK), "fcntl");
            }
            inline = new InlineVerbs(pointer);
            addressHandles = new AddressHandles(
                    new AddressResolver(library, protectionDomain, port, loopQueue), selected.isRoce(), loop);
            opened.add(addressHandles::close);
            resources = opened.keep();
        }
    }

    /** The name of the device file, such as {@code uverbs0}. */
    public String node() {
        return node;
    }

    /** Only verbs show this flag: it is neither in sysfs nor in netlink. */
    public boolean requiresGrh() {
        return requiresGrh;
    }

    /** Puts the queue pairs, open and to come, in the partition at this index. */
    public void usePKeyIndex(int index) throws IOException {
        if (index != pKeyIndex) {
            pKeyIndex = index;
            for (UdQueuePair queuePair : List.copyOf(byCompletionQueue.values())) {
                queuePair.restart("a change of the P_Key table");
            }
        }
    }

    int pKeyIndex() {
        return pKeyIndex;
    }

    public DriverQueuePair openQueuePair(PortHost host) throws IOException {
        var queuePair = new UdQueuePair(this, host);
        byCompletionQueue.put(queuePair.completionQueue(), queuePair);
        return queuePair;
    }

    /** Runs the action once the kernel has resolved the send's destination, or else fails the send. */
    public void whenResolved(Outbound send, Runnable action) {
        addressHandles.acquire(
                send.destination(),
                handle -> {
                    handle.release();
                    action.run();
                },
                send::failed);
    }

    /** Handles the completions of every queue pair, and says whether there were any. */
    public boolean poll() throws IOException {
        boolean worked = false;
        for (UdQueuePair queuePair : List.copyOf(byCompletionQueue.values())) {
            worked |= queuePair.poll();
        }
        return worked;
    }

    /** Readable when a queue pair has completions; then call {@link #takeNotifications}. */
    public int completionFd() {
        return Memory.intAt(channel + IbvCompChannel.FD);
    }

    public void takeNotifications() {
        long[] queue = new long[1];
        while (library.ibv_get_cq_event(channel, queue, new long[1]) == 0) {
            library.ibv_ack_cq_events(queue[0], 1);
            Objects.requireNonNull(byCompletionQueue.get(queue[0])).notified();
        }
    }

    /** Readable when the device has events; then call {@link #takeEvents}. Any thread may use these two. */
    public int eventFd() {
        return Memory.intAt(pointer + IbvContext.ASYNC_FD);
    }

    /** Gives the types of the events that concern the whole device or this port. */
    public void takeEvents(IntConsumer types) {
        try (var event = new Memory(IbvAsyncEvent.SIZE)) {
            while (library.ibv_get_async_event(pointer, event.address()) == 0) {
                int type = event.bytes().getInt(IbvAsyncEvent.EVENT_TYPE);
                boolean ours = event.bytes().getInt(IbvAsyncEvent.ELEMENT__PORT_NUM) == port.number();
                library.ibv_ack_async_event(event.address());
                if (ours || type == Constants.IBV_EVENT_DEVICE_FATAL) {
                    types.accept(type);
                }
            }
        }
    }

    void forget(UdQueuePair closed) {
        byCompletionQueue.remove(closed.completionQueue());
    }

    /** Returns the pointer that a creating verb returned, or throws if it is null. */
    static long created(long result, String what) throws IOException {
        if (result != 0) {
            return result;
        }
        int errno = Native.errno();
        String advice = errno == Constants.ENOMEM || errno == Constants.EPERM
                ? ": raise the limit on locked memory, with 'ulimit -l' or systemd's LimitMEMLOCK"
                : "";
        throw new IOException("cannot make " + what + " (" + C.strerror(errno) + ")" + advice);
    }

    private static long openDevice(LibVerbs library, String name, String node) throws IOException {
        long list = library.ibv_get_device_list(0);
        if (list == 0) {
            throw new IOException("libibverbs cannot list the devices (" + C.strerror(Native.errno()) + ")");
        }
        try {
            for (long entry = list; Memory.pointerAt(entry) != 0; entry += Long.BYTES) {
                if (library.ibv_get_device_name(Memory.pointerAt(entry)).equals(name)) {
                    long context = library.ibv_open_device(Memory.pointerAt(entry));
                    if (context == 0) {
                        throw DeviceFiles.cannotOpen(node, Native.errno());
                    }
                    return context;
                }
            }
        } finally {
            library.ibv_free_device_list(list);
        }
        throw new IOException("libibverbs does not see " + name + ": install its provider (on Debian,"
                + " ibverbs-providers), and see that /dev/infiniband/" + node + " exists");
    }

    /**
     * After a device's removal its completion queues cannot be destroyed, so the library fails to close the channel.
     */
    private void destroyChannel() {
        int fd = completionFd();
        if (library.ibv_destroy_comp_channel(channel) != 0) {
            C.close(fd);
        }
    }

    @Override
    public void close() {
        List.copyOf(byCompletionQueue.values()).forEach(UdQueuePair::close);
        resources.close();
    }
}
