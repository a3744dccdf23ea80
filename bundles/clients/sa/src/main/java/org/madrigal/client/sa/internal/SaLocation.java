package org.madrigal.client.sa.internal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Address;
import org.madrigal.wire.smp.PortInfo;

/** Where one port's SA is, and how long to leave it in peace. All who send from that port share it. */
final class SaLocation {
    static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private final EventLoop loop;
    private final Runnable onReturn;
    private @Nullable Correction correction;
    private long pause;
    private long pausedAt;
    private long answers;
    private boolean away;

    /** What the port itself said, at a time when its driver still said {@code stale}. */
    private record Correction(Address stale, Address actual) {}

    /** @param onReturn run at the first answer from an SA that has moved or was away, and so may have forgotten us */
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
            away = true;
        }
    }

    /** The driver has spoken, and whoever heard it renews the holds. */
    synchronized void reset() {
        correction = null;
        pause = 0;
        away = false;
    }

    /** How long a request must still wait. */
    synchronized long pauseNanos() {
        return pause == 0 ? 0 : Math.max(0, pausedAt + pause - loop.nanoTime());
    }

    /** Requests that were under way together double the pause once. */
    synchronized void silent(long sentAt) {
        if (pause == 0 || sentAt - pausedAt >= pause) {
            pause = Math.min(Math.max(2 * pause, FIRST_PAUSE.toNanos()), LONGEST_PAUSE.toNanos());
            pausedAt = loop.nanoTime();
        }
    }

    synchronized long answers() {
        return answers;
    }

    /** A request has had its last try. If others were answered meanwhile, it was only unlucky. */
    synchronized void gaveUp(long answersBefore) {
        away |= answers == answersBefore;
    }

    void answered() {
        boolean returned;
        synchronized (this) {
            answers++;
            pause = 0;
            returned = away;
            away = false;
        }
        if (returned) {
            onReturn.run();
        }
    }

    private static Address reported(LocalPort local) {
        return Address.gsi(local.smLid()).withServiceLevel(local.smServiceLevel());
    }
}
