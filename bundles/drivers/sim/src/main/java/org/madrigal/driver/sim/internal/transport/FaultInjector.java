package org.madrigal.driver.sim.internal.transport;

import java.util.SplittableRandom;
import org.madrigal.api.Received;
import org.madrigal.api.hardware.Faults;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;

/** Loses, duplicates and delays packets, according to the faults of the fabric and of the sender and receiver. */
public final class FaultInjector {
    private static final long LONGEST_HOLD_NANOS = 1_000_000;

    private final SplittableRandom random;
    private final DeliveryQueue deliveries;
    private Faults everywhere = Faults.NONE;

    public FaultInjector(long seed, DeliveryQueue deliveries) {
        random = new SplittableRandom(seed);
        this.deliveries = deliveries;
    }

    public Faults faults() {
        return everywhere;
    }

    public void inject(Faults faults) {
        everywhere = faults;
    }

    void pass(Endpoint sender, Endpoint receiver, Received packet) {
        Faults ofFabric = everywhere;
        Faults ofSender = sender.port().node().faults();
        Faults ofReceiver = receiver.port().node().faults();
        if (ofFabric == Faults.NONE && ofSender == Faults.NONE && ofReceiver == Faults.NONE) {
            deliveries.add(receiver, packet, 0);
            return;
        }
        // A directed-route SMP is sent anew by each switch, but each fault applies to it only once.
        var outcome = new Outcome();
        if (startsHere(packet.mad())) {
            outcome.apply(ofFabric);
            outcome.apply(ofSender);
        }
        if (endsThere(packet.mad()) && receiver != sender) {
            outcome.apply(ofReceiver);
        }
        if (outcome.lost) {
            sender.dropped(DropReason.INJECTED_LOSS);
            return;
        }
        for (int copy = 0; copy < outcome.copies; copy++) {
            deliveries.add(receiver, packet, outcome.delayNanos);
        }
    }

    /** Whether Busy is an answer to this MAD. RMPP packets are left out, since most that look like requests are ACKs. */
    public static boolean awaitsStatus(Mad mad) {
        return !mad.isResponse() && !mad.isRmpp() && mad.method() != Method.SEND && mad.method() != Method.TRAP;
    }

    /** Decides whether a node answers its next request with Busy. */
    public boolean isBusy(SimNode node) {
        return happens(everywhere.busy()) || happens(node.faults().busy());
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

    /** What the faults do to one packet. */
    private final class Outcome {
        boolean lost;
        int copies = 1;
        long delayNanos;

        void apply(Faults faults) {
            lost |= happens(faults.loss());
            copies += happens(faults.duplicate()) ? 1 : 0;
            delayNanos += faults.delay().toNanos();
            delayNanos += happens(faults.reorder()) ? 1 + random.nextLong(LONGEST_HOLD_NANOS) : 0;
        }
    }
}
