package org.madrigal.driver.ibsim.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Request;
import org.madrigal.api.driver.DeviceAbsentException;
import org.madrigal.driver.jnr.internal.Poller;
import org.madrigal.wire.Address;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of ibsim's client slots: its sockets, and the CONNECT and DISCONNECT messages. */
final class Connection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long REPLY_NANOS = TimeUnit.SECONDS.toNanos(20);
    private static final int NO_SLOT = -1;
    private static final byte[] NO_DATA = {};

    private final Settings settings;
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final UnixSocket controlSocket;
    private final UnixSocket packets;
    private final Control control;
    private final Poller poller;
    private int slot = NO_SLOT;

    Connection(Settings settings) throws IOException {
        this.settings = settings;
        try {
            controlSocket = new UnixSocket();
            closers.push(controlSocket::close);
            packets = new UnixSocket();
            closers.push(packets::close);
            poller = new Poller();
            closers.push(poller::close);
        } catch (IOException e) {
            closers.forEach(Runnable::run);
            throw e;
        }
        control = new Control(controlSocket);
    }

    /** Blocks until ibsim has assigned a slot. */
    void attach() throws IOException {
        String base = settings.socketName();
        int id = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
        controlSocket.bind(base + ":ctl" + id);
        packets.bind(base + ":in" + id);
        if (!controlSocket.connect(base + ":ctl")) {
            throw new DeviceAbsentException(
                    settings + " is not running: start it with IBSIM_SOCKNAME=" + base + " ibsim -s FILE");
        }
        // ibsim exits if it reads a CONNECT from a client that has given up, so first see that it is listening.
        control.send(0, Control.ERROR, NO_DATA);
        await(control::receive, PROBE_NANOS);

        ByteBuffer client = ByteBuffer.allocate(Control.DATA_SIZE).order(ByteOrder.nativeOrder());
        client.putInt(id)
                .putInt(0)
                .putInt(settings.agents() ? 1 : 0)
                .put(settings.node().getBytes(StandardCharsets.UTF_8));
        control.send(0, Control.CONNECT, client.array());
        Control.Reply reply = await(control::receive, REPLY_NANOS);
        if (reply.type() != Control.CONNECT) {
            throw new DeviceAbsentException(settings.refusal());
        }
        slot = reply.buffer().order(ByteOrder.nativeOrder()).getInt();
        if (!packets.connect(base + ":out" + slot)) {
            throw new DeviceAbsentException(settings + " has ended");
        }
    }

    /** Sends a control request and blocks for the reply. Use it only while opening, when no packets can queue up. */
    Control.Reply call(int type) throws IOException {
        ask(type);
        return await(control::receive, REPLY_NANOS);
    }

    /** Gets an attribute of the local node, and blocks as {@link #call} does. */
    <A extends Attribute<A>> A get(AttributeType<A> type) throws IOException {
        var batch = new Batch(1, Packets.SIZE);
        Packets.write(batch.datagram(0), Request.get(type).mad(), Address.smi(Lid.PERMISSIVE));
        packets.send(batch, 1);
        return await(
                () -> {
                    if (packets.receive(batch) == 0) {
                        return null;
                    }
                    Mad mad = Packets.mad(batch.datagram(0));
                    if (Packets.isBounced(batch.datagram(0))) {
                        throw new DeviceAbsentException(settings + " dropped the request for the node's own " + type);
                    }
                    return mad.isResponse() && mad.isDirected() && mad.attributeId() == type.id()
                            ? type.decode(mad.data())
                            : null;
                },
                REPLY_NANOS);
    }

    private <T> T await(Attempt<T> attempt, long nanos) throws IOException {
        long deadline = System.nanoTime() + nanos;
        while (true) {
            T result = attempt.make();
            if (result != null) {
                return result;
            }
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new DeviceAbsentException(
                        settings + " does not answer: type Start at its console, or run it with -s");
            }
            await(false, left);
        }
    }

    /** Asks the control socket without waiting; {@link #reply} gives the answer. */
    void ask(int type) throws IOException {
        control.send(slot, type, NO_DATA);
    }

    Control.@Nullable Reply reply() throws IOException {
        return control.receive();
    }

    UnixSocket packets() {
        return packets;
    }

    /**
     * Whether the MAD belongs to a request of ours: ibsim puts the sender's slot in the transaction ID's top 16 bits.
     */
    boolean started(Mad mad) {
        return mad.transactionId() >>> 48 == slot;
    }

    void await(boolean forRoom, long nanos) throws IOException {
        poller.watch(packets.fd(), forRoom, controlSocket.fd());
        poller.await(nanos);
    }

    void wake() {
        poller.wake();
    }

    /** Forgets the slot. It may now be another client's, which a DISCONNECT from us would disconnect. */
    void lost() {
        slot = NO_SLOT;
    }

    @Override
    public void close() {
        try {
            if (slot != NO_SLOT) {
                ask(Control.DISCONNECT);
            }
        } catch (IOException e) {
            LOG.debug("{} ended before we could leave it", settings, e);
        }
        closers.forEach(Runnable::run);
    }

    private interface Attempt<T> {
        @Nullable
        T make() throws IOException;
    }
}
