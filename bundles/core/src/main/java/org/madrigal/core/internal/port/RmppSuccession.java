package org.madrigal.core.internal.port;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.whiteboard.Slot;
import org.madrigal.wire.Mad;

/**
 * Which RMPP service a device uses. One that goes first finishes the transfers under way, while new sends wait. All queue
 * pairs change at once, since both ends of a transfer can be on one device.
 */
final class RmppSuccession {
    /** Short enough for a request with the default tries to outlast its response's wait. */
    private static final long LONGEST_DRAIN = TimeUnit.SECONDS.toNanos(2);

    private static final long CHECK_INTERVAL = TimeUnit.MILLISECONDS.toNanos(5);

    /** A pause of the JVM counts for no more than this, since the transfers stand still too. */
    private static final long LONGEST_STEP = TimeUnit.MILLISECONDS.toNanos(50);

    private final OpenDevice device;
    private final Slot<Segmentation> slot;
    private @Nullable Segmentation serving;
    private CompletableFuture<Void> drained = CompletableFuture.completedFuture(null);
    private long drainNanos;

    RmppSuccession(OpenDevice device, Slot<Segmentation> slot) {
        this.device = device;
        this.slot = slot;
    }

    @Nullable
    Segmentation serving() {
        if (serving == null) {
            serving = slot.get();
        }
        return serving;
    }

    boolean isDraining() {
        return !drained.isDone();
    }

    /** Completes once the device runs no code of a service that has gone. */
    CompletableFuture<Void> drained() {
        return drained;
    }

    /** Holds work for the successor, whose time does not run during the drain. False if it cannot wait. */
    boolean awaitSuccessor(Runnable retry) {
        long until = isDraining() ? device.loop().nanoTime() + LONGEST_DRAIN : slot.awaitedUntil() + drainNanos;
        return device.waitingRoom.hold(retry, Mad.SIZE, until);
    }

    void whiteboardChanged() {
        if (serving != null && !serving.equals(slot.get()) && !isDraining()) {
            drained = new CompletableFuture<>();
            drainNanos = 0;
            drain(LONGEST_DRAIN, device.loop().nanoTime());
        }
    }

    void close() {
        serving = null;
        drained.complete(null);
    }

    private void drain(long allowed, long lastCheck) {
        long now = device.loop().nanoTime();
        long left = allowed - Math.min(now - lastCheck, LONGEST_STEP);
        drainNanos += now - lastCheck;
        if (left > 0 && device.queuePairs().anyMatch(Qp::isInRmppTransfer)) {
            device.loop().schedule(CHECK_INTERVAL, () -> drain(left, now));
            return;
        }
        device.queuePairs().forEach(Qp::closeRmpp);
        close();
        device.waitingRoom.release();
    }
}
