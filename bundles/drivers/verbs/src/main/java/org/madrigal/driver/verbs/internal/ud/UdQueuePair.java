package org.madrigal.driver.verbs.internal.ud;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvAhAttr;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvGrh;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvWc;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A further queue pair. It sends and receives single packets on the event loop, with no offloads. */
final class UdQueuePair implements DriverQueuePair {
    private static final int BATCH = 64;
    private static final Logger LOG = LoggerFactory.getLogger(UdQueuePair.class);

    private final VerbsContext context;
    private final PortHost host;
    private final WorkQueues queues;
    private final Memory completions;
    private final Memory path;
    private final Deque<Integer> freeBuffers = new ArrayDeque<>();
    private final Map<Integer, Posted> posted = new HashMap<>();
    private boolean armed;
    private boolean closed;

    UdQueuePair(VerbsContext context, PortHost host) throws IOException {
        this.context = context;
        this.host = host;
        queues = new WorkQueues(context);
        completions = new Memory(BATCH * IbvWc.SIZE);
        path = new Memory(IbvAhAttr.SIZE);
        IntStream.range(0, WorkQueues.LIMITS.sendDepth()).forEach(freeBuffers::add);
    }

    @Override
    public int number() {
        return queues.number;
    }

    @Override
    public QpLimits limits() {
        return WorkQueues.LIMITS;
    }

    long completionQueue() {
        return queues.completionQueue;
    }

    @Override
    public void send(Outbound send) {
        Address to = send.destination();
        if (to.pKeyIndex() != context.pKeyIndex()) {
            send.failed(new IOException(
                    "a further queue pair is only in the default partition, at P_Key index " + context.pKeyIndex()));
            return;
        }
        context.selected
                .addressError(to)
                .ifPresentOrElse(
                        send::failed,
                        () -> context.addressHandles.acquire(to, handle -> post(send, handle), send::failed));
    }

    private void post(Outbound send, AddressHandles.Handle handle) {
        if (closed) {
            handle.release();
            return;
        }
        int buffer = freeBuffers.pop();
        posted.put(buffer, new Posted(send, handle));
        try {
            queues.postSend(buffer, send.mad(), handle.pointer, send.destination());
        } catch (IOException e) {
            finish(buffer).failed(e);
        }
    }

    private Outbound finish(int buffer) {
        Posted done = Objects.requireNonNull(posted.remove(buffer));
        done.handle.release();
        freeBuffers.push(buffer);
        return done.send;
    }

    /** Notes a completion event. The channel sends no further one until {@link #poll} rearms it. */
    void notified() {
        armed = false;
    }

    /** Rearms the notification before polling, so that no completion is missed between the two. */
    boolean poll() throws IOException {
        if (!armed) {
            queues.check(context.inline.requestNotify(queues.completionQueue), "ask for notification");
            armed = true;
        }
        int count = takeCompletions();
        for (int i = 0; i < count && !closed; i++) {
            int at = i * IbvWc.SIZE;
            int status = completions.bytes().getInt(at + IbvWc.STATUS);
            int buffer = (int) completions.bytes().getLong(at + IbvWc.WR_ID);
            if (status != Constants.IBV_WC_SUCCESS) {
                restart("a " + context.library.ibv_wc_status_str(status));
                host.dropped("queue-pair-error");
                break;
            } else if (WorkQueues.isSend(buffer)) {
                finish(buffer).sent();
            } else {
                receive(at, buffer);
                queues.postReceive(buffer);
            }
        }
        return count > 0;
    }

    private int takeCompletions() throws IOException {
        int count = context.inline.pollCq(queues.completionQueue, BATCH, completions.address());
        if (count < 0) {
            throw new IOException("the completion queue of QP" + number() + " has failed");
        }
        return count;
    }

    private void receive(int at, int buffer) {
        int port = context.port.number();
        long completion = completions.address() + at;
        if (completions.bytes().getInt(at + IbvWc.BYTE_LEN) != IbvGrh.SIZE + Mad.SIZE) {
            host.dropped("bad-length");
        } else if (context.library.ibv_init_ah_from_wc(
                        context.pointer, port, completion, queues.address(buffer), path.address())
                != 0) {
            host.dropped("bad-grh");
        } else {
            int sourceQp = completions.bytes().getInt(at + IbvWc.SRC_QP);
            Address source = AddressAttributes.address(path.bytes(), sourceQp, context.pKeyIndex());
            host.received(Received.of(Mad.read(queues.receivedPacket(buffer)), source, number(), port));
        }
    }

    /**
     * Restarts the queue pair after an error, such as a peer's overlong packet, or to change its P_Key index. Its number
     * stays, since requesters have cached it.
     */
    void restart(String cause) throws IOException {
        LOG.debug("Restarting QP{} of {} after {}", number(), context.port, cause);
        queues.reset();
        int stale;
        do {
            stale = takeCompletions();
        } while (stale > 0);
        queues.start();
        armed = false;
        for (int buffer : List.copyOf(posted.keySet())) {
            finish(buffer).failed(new IOException("QP" + number() + " was restarted after " + cause));
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        context.forget(this);
        queues.close();
        posted.values().forEach(flushed -> flushed.handle.release());
        completions.close();
        path.close();
    }

    private record Posted(Outbound send, AddressHandles.Handle handle) {}
}
