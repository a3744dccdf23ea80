package org.madrigal.driver.sim.internal;

import java.util.SplittableRandom;
import org.madrigal.api.Received;
import org.madrigal.api.hardware.Faults;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;

/** Loses, repeats and holds back packets, by the faults of the fabric and of the nodes at their ends. */
final class FaultInjector {
    private static final long LONGEST_HOLD_NANOS = 1_000_000;

    private final SplittableRandom random;
    private final Arrivals arrivals;
    private volatile Faults everywhere = Faults.NONE;

    FaultInjector(long seed, Arrivals arrivals) {
        random = new SplittableRandom(seed);
        this.arrivals = arrivals;
    }

    Faults faults() {
        return everywhere;
    }

    void inject(Faults faults) {
        everywhere = faults;
    }

    void pass(EndPort sender, EndPort receiver, Received packet) {
        Faults ofFabric = everywhere;
        Faults ofSender = sender.port().node().faults();
        Faults ofReceiver = receiver.port().node().faults();
        if (ofFabric == Faults.NONE && ofSender == Faults.NONE && ofReceiver == Faults.NONE) {
            arrivals.add(receiver, packet, 0);
            return;
        }
        // A directed-route SMP is sent anew by each switch, but takes its chances once.
        var fate = new Fate();
        if (startsHere(packet.mad())) {
            fate.suffer(ofFabric);
            fate.suffer(ofSender);
        }
        if (endsThere(packet.mad()) && receiver != sender) {
            fate.suffer(ofReceiver);
        }
        if (fate.lost) {
            sender.dropped(Drop.INJECTED_LOSS);
            return;
        }
        for (int copy = 0; copy < fate.copies; copy++) {
            arrivals.add(receiver, packet, fate.delayNanos);
        }
    }

    /** RMPP packets are left out, since most of those that look like requests are acknowledgements. */
    boolean isBusy(SimNode node, Mad mad) {
        if (everywhere.busy() == 0 && node.faults().busy() == 0) {
            return false;
        }
        boolean awaitsStatus =
                !mad.isResponse() && !mad.isRmpp() && mad.method() != Method.SEND && mad.method() != Method.TRAP;
        return awaitsStatus
                && (happens(everywhere.busy()) || happens(node.faults().busy()));
    }

    private boolean happens(double percent) {
        return percent > 0 && random.nextDouble(100) < percent;
    }

    private static boolean startsHere(Mad mad) {
        if (!mad.isDirected()) {
            return true;
        }
        return mad.get(Header.DR_HOP_POINTER) == (isReturning(mad) ? atResponder(mad) : atRequester(mad));
    }

    private static boolean endsThere(Mad mad) {
        if (!mad.isDirected()) {
            return true;
        }
        return mad.get(Header.DR_HOP_POINTER) == (isReturning(mad) ? atRequester(mad) : atResponder(mad));
    }

    private static boolean isReturning(Mad smp) {
        return smp.get(Header.DR_DIRECTION) != 0;
    }

    /** The hop pointer on the requester's own link, where a LID-routed part leaves it one step further out. */
    private static long atRequester(Mad smp) {
        return smp.get(Header.DR_SLID) == Lid.PERMISSIVE.value() ? 1 : 0;
    }

    private static long atResponder(Mad smp) {
        return smp.get(Header.DR_HOP_COUNT) + (smp.get(Header.DR_DLID) == Lid.PERMISSIVE.value() ? 0 : 1);
    }

    /** What becomes of one packet. */
    private final class Fate {
        boolean lost;
        int copies = 1;
        long delayNanos;

        void suffer(Faults faults) {
            lost |= happens(faults.loss());
            copies += happens(faults.duplicate()) ? 1 : 0;
            delayNanos += faults.delay().toNanos();
            delayNanos += happens(faults.reorder()) ? 1 + random.nextLong(LONGEST_HOLD_NANOS) : 0;
        }
    }
}
