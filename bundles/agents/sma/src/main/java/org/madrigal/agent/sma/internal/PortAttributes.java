package org.madrigal.agent.sma.internal;

import java.util.OptionalInt;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.PortInfo;

/** The attributes whose modifier is a port. */
final class PortAttributes {
    /** SMSupportsExtendedSpeeds, the top bit of the attribute modifier. */
    private static final long EXTENDED_SPEEDS = 1L << 31;

    private PortAttributes() {}

    static void portInfo(Smp smp) {
        port(smp).ifPresentOrElse(port -> portInfo(smp, port), smp::refuseValue);
    }

    static void vendorPortInfo(Smp smp) {
        port(smp).ifPresentOrElse(port -> vendorPortInfo(smp, port), smp::refuseValue);
    }

    /** A refused Set returns the PortInfo too: OpenSM reads from it whether an earlier try had already worked. */
    private static void portInfo(Smp smp, int port) {
        boolean accepted =
                !smp.isSet() || new PortInfoSet(smp.node(), port, smp.exchange().argument(PortInfo.TYPE)).apply();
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

    /** The port that the modifier names. On an adapter, 0 means the entry port, and no other port can be set. */
    private static OptionalInt port(Smp smp) {
        long named = smp.modifier() & ~EXTENDED_SPEEDS;
        long port = named == 0 ? smp.ownPort() : named;
        boolean reachable = smp.atSwitch() || !smp.isSet() || port == smp.ownPort();
        return reachable && port <= smp.portCount() ? OptionalInt.of((int) port) : OptionalInt.empty();
    }
}
