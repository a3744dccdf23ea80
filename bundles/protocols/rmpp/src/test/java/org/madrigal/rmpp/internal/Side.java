package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/** An engine on a queue pair that notes everything the engine does. */
final class Side implements Segmentation.Link {
    final Address address;
    final Segmentation.Engine engine;
    final List<Mad> sent = new ArrayList<>();
    final List<Received> delivered = new ArrayList<>();
    final List<String> outcomes = new ArrayList<>();
    final List<String> abandoned = new ArrayList<>();
    final List<String> drops = new ArrayList<>();
    int progress;
    boolean wants = true;
    Predicate<Mad> failsToSend = packet -> false;
    Consumer<Mad> wire = sent::add;
    Consumer<Received> agent = message -> {};

    private final Clock clock;

    Side(int lid, Clock clock, Budget budget) {
        this.clock = clock;
        address = Address.gsi(Lid.of(lid));
        engine = new Rmpp(budget).attach(this);
    }

    Segmentation.Transfer send(Mad message, Address to, long timeoutMillis, int retries) {
        return engine.send(message, to, Duration.ofMillis(timeoutMillis), retries, new Segmentation.Outcome() {
            @Override
            public void acknowledged() {
                outcomes.add("acknowledged");
            }

            @Override
            public void timedOut(String detail) {
                outcomes.add("timed out: " + detail);
            }

            @Override
            public void failed(IOException cause) {
                outcomes.add("failed: " + cause.getMessage());
            }
        });
    }

    void receive(Mad packet, Address from) {
        engine.receive(Received.of(packet, from, 1, 1));
    }

    /** What was sent since the last call, as {@code DATA 2}, {@code ACK 1/65} or {@code ABORT 127}. */
    List<String> takeSent() {
        List<String> text = sent.stream().map(Side::describe).toList();
        sent.clear();
        return text;
    }

    private static String describe(Mad packet) {
        return switch ((int) packet.get(Header.RMPP_TYPE)) {
            case 1 -> "DATA " + packet.get(Header.RMPP_SEGMENT);
            case 2 -> "ACK " + packet.get(Header.RMPP_SEGMENT) + "/" + packet.get(Header.RMPP_WINDOW_LAST);
            case 3 -> "STOP " + packet.get(Header.RMPP_STATUS);
            default -> "ABORT " + packet.get(Header.RMPP_STATUS);
        };
    }

    @Override
    public EventLoop loop() {
        return clock;
    }

    @Override
    public QpLimits limits() {
        return QpLimits.DEFAULT;
    }

    @Override
    public void transmit(Mad packet, Address destination, Consumer<IOException> onFailure) {
        assertThat(packet.length()).isEqualTo(Mad.SIZE);
        if (failsToSend.test(packet)) {
            clock.execute(() -> onFailure.accept(new IOException("the send queue broke")));
        } else {
            wire.accept(packet);
        }
    }

    @Override
    public boolean isWanted(Received firstSegment) {
        return wants;
    }

    @Override
    public void progressed(Received segment) {
        progress++;
    }

    @Override
    public void abandoned(Received anySegment, IOException cause) {
        abandoned.add(cause.getMessage());
    }

    @Override
    public void deliver(Received message) {
        assertThat(message.isSegment()).isFalse();
        delivered.add(message);
        agent.accept(message);
    }

    @Override
    public void dropped(String reason) {
        drops.add(reason);
    }
}
