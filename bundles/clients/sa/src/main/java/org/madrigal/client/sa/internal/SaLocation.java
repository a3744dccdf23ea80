package org.madrigal.client.sa.internal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Address;
import org.madrigal.wire.smp.PortInfo;

/** The address of one port's SA, and the back-off before the next request to it. All senders on the port share it. */
final class SaLocation {
    static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private final EventLoop loop;
    private final Runnable onReturn;
    private @Nullable Correction correction;
    private long pause;
    private long pausedAt;
    private long answers;
    private boolean absent;

    /** The SA's address from the port's PortInfo, to be used while the driver still reports {@code stale}. */
    private record Correction(Address stale, Address actual) {}

    /**
     * @param onReturn runs at the first response from an SA that has moved or was absent, and so may have lost records
     */
    SaLocation(EventLoop loop, Runnable onReturn) {
        this.loop = loop;
        this.onReturn = onReturn;
    }

    synchronized Address address(LocalPort local) {
        Address reported = reported(local);
        return correction != null && correction.stale().equals(reported) ? correction.actual() : reported;
    }

    /** Takes in the port's own PortInfo, since many drivers never learn that the SM has changed. */
    synchronized void correct(LocalPort local, PortInfo info) {
        Address actual = Address.gsi(info.get(PortInfo.SM_LID)).withServiceLevel(info.get(PortInfo.SM_SL));
        if (!actual.equals(address(local))) {
            correction = new Correction(reported(local), actual);
            pause = 0;
            absent = true;
        }
    }

    /** Forgets the correction and the back-off after a port event. The event's listener renews the holds. */
    synchronized void reset() {
        correction = null;
        pause = 0;
        absent = false;
    }

    /** How long a request must still wait. */
    synchronized long pauseNanos() {
        return pause == 0 ? 0 : Math.max(0, pausedAt + pause - loop.nanoTime());
    }

    /** Doubles the back-off. Requests that were outstanding together double it only once. */
    synchronized void backOff(long sentAt) {
        if (pause == 0 || sentAt - pausedAt >= pause) {
            pause = Math.min(Math.max(2 * pause, FIRST_PAUSE.toNanos()), LONGEST_PAUSE.toNanos());
            pausedAt = loop.nanoTime();
        }
    }

    synchronized long answers() {
        return answers;
    }

    /** Notes that a request failed its last try. The SA counts as absent only if it answered no other meanwhile. */
    synchronized void gaveUp(long answersBefore) {
        absent |= answers == answersBefore;
    }

    void answered() {
        boolean returned;
        synchronized (this) {
            answers++;
            pause = 0;
            returned = absent;
            absent = false;
        }
        if (returned) {
            onReturn.run();
        }
    }

    private static Address reported(LocalPort local) {
        return Address.gsi(local.smLid()).withServiceLevel(local.smServiceLevel());
    }
}
