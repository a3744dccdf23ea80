package org.madrigal.driver.ibsim.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.wire.Mad;

/** Moves packets in batches. ibsim spins while a client's socket is full, so every wait for room to send also reads. */
final class IbsimDevice implements Device, Device.Waiter {
    private static final int BATCH = 64;
    private static final long HEARTBEAT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Settings settings;
    private final Connection connection;
    private final EventLoop loop;
    private final LocalPortState portState;
    private final PortHost host;
    private final Deque<Outbound> waiting = new ArrayDeque<>();
    private final Batch outbound = new Batch(BATCH, Packets.SIZE);
    private final Batch inbound = new Batch(BATCH, Packets.SIZE);
    private long nextHeartbeat;

    IbsimDevice(Settings settings, Connection connection, DeviceHost core) throws IOException {
        this.settings = settings;
        this.connection = connection;
        loop = core.loop();
        portState = new LocalPortState(connection);
        nextHeartbeat = loop.nanoTime() + HEARTBEAT_NANOS;
        host = core.attach(new IbsimPort(portState, waiting), true);
    }

    @Override
    public boolean isSimulated() {
        return true;
    }

    @Override
    public boolean poll() throws IOException {
        try {
            heartbeat();
            return send() + receive() > 0;
        } catch (IOException e) {
            connection.lost();
            throw new IOException(settings + " has ended or dropped this client (" + e.getMessage() + ")", e);
        }
    }

    /** Polls the port's state. That also detects a dead ibsim, which a datagram socket notices only when it sends. */
    private void heartbeat() throws IOException {
        for (Control.Reply reply = connection.reply(); reply != null; reply = connection.reply()) {
            portState.update(reply).forEach(host::changed);
        }
        long now = loop.nanoTime();
        if (now - nextHeartbeat >= 0) {
            nextHeartbeat = now + HEARTBEAT_NANOS;
            for (int request : LocalPortState.POLL_REQUESTS) {
                connection.ask(request);
            }
        }
    }

    private int send() throws IOException {
        if (waiting.isEmpty()) {
            return 0;
        }
        int count = 0;
        for (Iterator<Outbound> sends = waiting.iterator(); sends.hasNext() && count < BATCH; count++) {
            Outbound send = sends.next();
            Packets.write(outbound.datagram(count), send.mad(), send.destination());
        }
        int sent = connection.packets().send(outbound, count);
        for (int i = 0; i < sent; i++) {
            waiting.remove().sent();
        }
        return sent;
    }

    private int receive() throws IOException {
        int count = connection.packets().receive(inbound);
        for (int i = 0; i < count; i++) {
            ByteBuffer packet = inbound.datagram(i);
            if (!inbound.isWhole(i)) {
                host.dropped("short-packet");
            } else if (Packets.isBounced(packet)) {
                bounced(Packets.mad(packet));
            } else {
                host.received(Packets.read(packet, portState.portNumber()));
            }
        }
        return count;
    }

    /**
     * Handles a packet that ibsim could not deliver. If the return route failed, our request comes back as a response.
     */
    private void bounced(Mad mad) {
        if (connection.started(mad)) {
            host.unanswered(mad);
        } else {
            host.dropped("undeliverable");
        }
    }

    @Override
    public Optional<Waiter> waiter() {
        return Optional.of(this);
    }

    @Override
    public void await(long nanos) throws IOException {
        connection.await(!waiting.isEmpty(), Math.min(nanos, nextHeartbeat - loop.nanoTime()));
    }

    @Override
    public void wake() {
        connection.wake();
    }

    @Override
    public void close() {
        connection.close();
    }
}
