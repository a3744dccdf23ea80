package org.madrigal.itests.kernel.vhca;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.internal.hardware.SmCapability;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;

/** One port of a virtual adapter, joined to a port of the embedded fabric. Only the event loop may use it. */
final class AdapterPort {
    private static final int PORT_INFO_SIZE = 64;

    private final Wire wire;
    private final Tap tap;
    private final int adapter;
    private final int number;
    private final Guid guid;
    private final Set<Trait> traits;
    private final Map<Integer, DriverQueuePair> queuePairs = new HashMap<>();

    AdapterPort(Wire wire, Tap tap, int adapter, Guid guid, Set<Trait> traits) {
        this.wire = wire;
        this.tap = tap;
        this.adapter = adapter;
        this.guid = guid;
        this.traits = traits;
        number = tap.port.local().number();
        tap.port.queuePairs().forEach(queuePair -> queuePairs.put(queuePair.number(), queuePair));
        tap.attached.add(this);
        sendState(false);
    }

    void detach() {
        tap.attached.remove(this);
    }

    /** What the guest does not take stays with the core, which stands for the firmware and the physical function. */
    boolean takes(Received packet) {
        if (packet.localQp() == 0) {
            return !packet.mad().method().equals(Method.TRAP_REPRESS)
                    && !traits.contains(Trait.REFUSES_SMPS)
                    && !traits.contains(Trait.NO_QP0);
        }
        return !traits.contains(Trait.PLANES) && (packet.grh().isPresent() || !traits.contains(Trait.NEEDS_GRH));
    }

    void deliver(Received packet) {
        wire.send(frame(Frame.Kind.PACKET)
                .qp(packet.localQp())
                .remote(packet.source())
                .mad(packet.mad()));
    }

    void sendState(boolean reregister) {
        LocalPort local = tap.port.local();
        Frame state = frame(Frame.Kind.PORT_STATE).flagged(reregister);
        ByteBuffer body = state.gid(Gid.of(local.gid().prefix(), guid)).body();
        tap.registers().portInfo(number).toPayload().writeTo(body);
        body.position(PORT_INFO_SIZE);
        local.pKeys().forEach(key -> body.putShort(key.shortValue()));
        wire.send(state);
    }

    void handle(Frame frame) {
        switch (frame.kind()) {
            case PACKET -> transmit(frame);
            case FIRMWARE -> askFirmware(frame);
            case IS_SM -> tap.hardware(SmCapability.class).setIsSm(frame.isFlagged());
            case OPEN_QP -> openQueuePair(frame.qp());
            case CLOSE_QP ->
                Objects.requireNonNull(queuePairs.remove(frame.qp())).close();
            default -> throw new IllegalArgumentException("the guest sent " + frame.kind() + " for a port");
        }
    }

    private void transmit(Frame frame) {
        Mad mad = frame.mad();
        Address to = frame.remote();
        int exitPort = mad.isDirected() && to.lid().isPermissive() ? number : 0;
        Objects.requireNonNull(queuePairs.get(frame.qp())).send(new Packet(mad, to, exitPort, tap));
    }

    /** The state goes first, so that sysfs shows what a Set has done before its sender has the response. */
    private void askFirmware(Frame request) {
        tap.firmware.ask(request.mad(), request.remote().lid(), number, answer -> {
            if (request.mad().method().equals(Method.SET)) {
                sendState(false);
            }
            Frame reply = frame(Frame.Kind.FIRMWARE).flagged(answer.isEmpty());
            answer.ifPresent(reply::mad);
            wire.send(reply);
        });
    }

    /** The module and the fabric both number queue pairs upward, and the module has started earlier. */
    private void openQueuePair(int wanted) {
        try {
            DriverQueuePair opened = tap.port.openQueuePair();
            while (opened.number() < wanted) {
                opened.close();
                opened = tap.port.openQueuePair();
            }
            queuePairs.put(opened.number(), opened);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Frame frame(Frame.Kind kind) {
        return new Frame(kind, adapter, number);
    }

    private record Packet(Mad mad, Address destination, int exitPort, Tap tap) implements Outbound {
        @Override
        public Duration responseTimeout() {
            return Duration.ZERO;
        }

        /** The module has completed the send already. */
        @Override
        public void sent() {}

        /** Hardware says nothing when it sends with no LID or with an empty P_Key. */
        @Override
        public void failed(IOException cause) {
            tap.dropped("not-sendable");
        }
    }
}
