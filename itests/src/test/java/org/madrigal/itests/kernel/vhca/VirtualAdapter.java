package org.madrigal.itests.kernel.vhca;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;

/** A device of the guest, which takes the place of one node of the embedded fabric. */
final class VirtualAdapter {
    private static final int DESCRIPTION = 64;
    private static final int NAME = 128;

    final Executor loop;

    private final Wire wire;
    private final int number;
    private final String name;
    private final List<Tap> taps;
    private final Set<Trait> traits;
    private List<AdapterPort> ports = List.of();
    private volatile CompletableFuture<Void> order = new CompletableFuture<>();

    /** @param number its place in the module's table */
    VirtualAdapter(Wire wire, int number, String name, List<Tap> ofNode, Set<Trait> traits) {
        this.wire = wire;
        this.number = number;
        this.name = name;
        this.traits = traits;
        taps = traits.contains(Trait.NO_QP0) ? ofNode.subList(0, 1) : ofNode;
        loop = taps.get(0).loop;
    }

    String name() {
        return name;
    }

    /** Completes once the guest's kernel has registered the device. */
    CompletableFuture<Void> add() {
        return order(() -> {
            ports = taps.stream()
                    .map(tap -> new AdapterPort(wire, tap, number, guidOf(tap), traits))
                    .toList();
            int bits = traits.stream().mapToInt(trait -> 1 << trait.ordinal()).sum();
            Frame add = new Frame(Frame.Kind.ADD, number, ports.size()).flags(bits);
            NodeHardware node = taps.get(0).registers();
            ByteBuffer body = add.body();
            node.nodeInfo().toPayload().writeTo(body);
            node.description().toPayload().writeTo(body.position(DESCRIPTION));
            body.put(NAME, name.getBytes(StandardCharsets.US_ASCII));
            wire.send(add);
        });
    }

    CompletableFuture<Void> remove() {
        return order(() -> wire.send(new Frame(Frame.Kind.REMOVE, number, 1)));
    }

    void handle(Frame frame) {
        loop.execute(() -> {
            switch (frame.kind()) {
                case ADD, REMOVE -> done(frame);
                case OPEN_QP, CLOSE_QP -> ports.forEach(port -> port.handle(frame));
                default -> ports.get(frame.port() - 1).handle(frame);
            }
        });
    }

    private CompletableFuture<Void> order(Runnable send) {
        order = new CompletableFuture<>();
        loop.execute(send);
        return order;
    }

    private void done(Frame frame) {
        if (frame.kind() == Frame.Kind.REMOVE) {
            ports.forEach(AdapterPort::detach);
        }
        if (frame.isFlagged()) {
            order.completeExceptionally(
                    new IllegalStateException("the kernel refused to " + frame.kind() + " " + name));
        } else {
            order.complete(null);
        }
    }

    private Guid guidOf(Tap tap) {
        Tap shown = traits.contains(Trait.PLANES) ? taps.get(0) : tap;
        return shown.registers().nodeInfo().get(NodeInfo.PORT_GUID);
    }
}
