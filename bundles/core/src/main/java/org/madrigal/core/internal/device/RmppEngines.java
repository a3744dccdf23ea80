package org.madrigal.core.internal.device;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.hosting.ProtocolSlot;

/**
 * The RMPP engines of a device's queue pairs. When the RMPP service changes, the old engines finish the transfers that
 * they know, beside the new ones, which get all others.
 */
public final class RmppEngines {
    private static final long IDLE_CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final DeviceContext device;
    private final ProtocolSlot<Segmentation> slot;
    private final Function<Qp, Segmentation.Link> links;
    private final Map<Qp, Segmentation.Engine> current = new HashMap<>();
    private final Map<Qp, List<Segmentation.Engine>> retired = new HashMap<>();
    private @Nullable Segmentation service;
    private EventLoop.Timer idleCheck = () -> {};

    public RmppEngines(DeviceContext device, ProtocolSlot<Segmentation> slot, Function<Qp, Segmentation.Link> links) {
        this.device = device;
        this.slot = slot;
        this.links = links;
    }

    /** The engine for a new transfer, or null while there is no RMPP service. */
    public Segmentation.@Nullable Engine current(Qp qp) {
        followService();
        Segmentation serving = service;
        return serving == null ? null : current.computeIfAbsent(qp, unused -> serving.attach(links.apply(qp)));
    }

    /** The engine that has the packet's transfer, or else the current one. */
    public Segmentation.@Nullable Engine engineFor(Qp qp, Received packet) {
        followService();
        for (Segmentation.Engine engine : retired.getOrDefault(qp, List.of())) {
            if (engine.knows(packet)) {
                return engine;
            }
        }
        return current(qp);
    }

    /** Holds work while the RMPP bundle is being updated. Returns false if it cannot wait. */
    public boolean awaitSuccessor(Runnable retry) {
        return device.held().awaitSuccessor(slot, retry);
    }

    /** Retires the engines of a service that has been withdrawn or outranked. */
    public void followService() {
        Segmentation now = slot.get();
        if (Objects.equals(now, service)) {
            return;
        }
        service = now;
        retireAll();
        closeIdle();
    }

    public void close(Qp qp) {
        Stream.concat(
                        Stream.ofNullable(current.remove(qp)),
                        Stream.ofNullable(retired.remove(qp)).flatMap(List::stream))
                .forEach(this::close);
    }

    public void close() {
        idleCheck.cancel();
        retireAll();
        List.copyOf(retired.keySet()).forEach(this::close);
    }

    private void retireAll() {
        current.forEach((qp, engine) ->
                retired.computeIfAbsent(qp, unused -> new ArrayList<>()).add(engine));
        current.clear();
    }

    private void closeIdle() {
        idleCheck.cancel();
        for (List<Segmentation.Engine> engines : retired.values()) {
            List<Segmentation.Engine> idle =
                    engines.stream().filter(Segmentation.Engine::isIdle).toList();
            engines.removeAll(idle);
            idle.forEach(this::close);
        }
        retired.values().removeIf(List::isEmpty);
        if (!retired.isEmpty()) {
            idleCheck = device.loop().schedule(IDLE_CHECK_NANOS, this::closeIdle);
        }
    }

    private void close(Segmentation.Engine engine) {
        device.loop().guard(engine::close);
    }
}
