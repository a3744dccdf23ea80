package org.madrigal.agent.sma.internal;

import java.util.OptionalInt;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.PortInfo;

/** The attributes whose modifier is a port. */
final class PortAttributes {
    /** In the modifier: the subnet manager knows the extended speeds. */
    private static final long EXTENDED_SPEEDS = 1L << 31;

    private PortAttributes() {}

    static void portInfo(Smp smp) {
        port(smp).ifPresentOrElse(port -> portInfo(smp, port), smp::refuseValue);
    }

    static void vendorPortInfo(Smp smp) {
        port(smp).ifPresentOrElse(port -> vendorPortInfo(smp, port), smp::refuseValue);
    }

    /** A refusal carries the attribute too: OpenSM reads from it whether a repeated Set had already worked. */
    private static void portInfo(Smp smp, int port) {
        boolean accepted =
                !smp.isSet() || new PortChange(smp.node(), port, smp.exchange().argument(PortInfo.TYPE)).carryOut();
        Mad request = smp.exchange().request();
        PortInfo info = smp.node().portInfo(port);
        Attribute.Builder<PortInfo> shown = info.toBuilder().set(PortInfo.LOCAL_PORT, smp.entryPort());
        if (!smp.isSet() && !MKey.isVisible(info, request)) {
            shown.set(PortInfo.M_KEY, 0);
        }
        smp.exchange()
                .reply(request.response()
                        .status(accepted ? Status.OK : Status.INVALID_VALUE)
                        .data(shown.build())
                        .build());
    }

    private static void vendorPortInfo(Smp smp, int port) {
        if (smp.isSet()) {
            smp.node().configureVendor(port, smp.exchange().argument(MlnxExtPortInfo.TYPE));
        }
        smp.exchange().reply(smp.node().vendorPortInfo(port));
    }

    /** On an adapter, 0 is the port that the SMP came in on, and no other can be set. */
    private static OptionalInt port(Smp smp) {
        long named = smp.modifier() & ~EXTENDED_SPEEDS;
        long port = named == 0 ? smp.ownPort() : named;
        boolean reachable = smp.atSwitch() || !smp.isSet() || port == smp.ownPort();
        return reachable && port <= smp.portCount() ? OptionalInt.of((int) port) : OptionalInt.empty();
    }
}
