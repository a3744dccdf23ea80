package org.madrigal.agent.sma.internal;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Address;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.Notice;
import org.madrigal.wire.smp.PortInfo;

/**
 * Sends traps to the subnet manager, and repeats each until it is repressed or has been sent {@link #TRIES} times. A port
 * has one trap of each number under way, so a storm of events makes no storm of traps.
 */
final class Traps {
    static final int TRIES = 10;

    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(10);
    private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(10);
    private static final long TIMEOUT_UNIT_NANOS = 4096;

    /** The traps that await their TrapRepress, each with the latest notice raised since, which is sent next. */
    private final Map<Kind, Optional<Notice>> underWay = new HashMap<>();

    private record Kind(NodeHardware node, int number) {}

    void linkChanged(MadPort port) {
        port.hardware(NodeHardware.class)
                .ifPresent(node ->
                        raise(port, node, Notice.linkChange(MKey.ownPort(node).get(PortInfo.LID))));
    }

    void capabilitiesChanged(MadPort port) {
        port.hardware(NodeHardware.class).ifPresent(node -> {
            PortInfo own = MKey.ownPort(node);
            Lid issuer = own.get(PortInfo.LID);
            Notice.LocalChange change = Notice.LocalChange.TYPE
                    .builder()
                    .set(Notice.LocalChange.LID, issuer)
                    .set(Notice.LocalChange.CAPABILITY_MASK, own.get(PortInfo.CAPABILITY_MASK))
                    .set(Notice.LocalChange.CAPABILITY_MASK2, own.get(PortInfo.CAPABILITY_MASK2))
                    .build();
            NodeType producer = node.nodeInfo().nodeType();
            raise(port, node, Notice.generic(Notice.INFORMATIONAL, producer, Notice.LocalChange.TRAP, issuer, change));
        });
    }

    void keyRefused(MadPort port, Received offender) {
        NodeHardware node = port.hardware(NodeHardware.class).orElseThrow();
        Lid issuer = MKey.ownPort(node).get(PortInfo.LID);
        NodeType producer = node.nodeInfo().nodeType();
        raise(port, node, Notice.generic(Notice.SECURITY, producer, Notice.BadMKey.TRAP, issuer, describe(offender)));
    }

    private void raise(MadPort port, NodeHardware node, Notice notice) {
        var kind = new Kind(node, notice.get(Notice.TRAP_NUMBER));
        synchronized (underWay) {
            if (underWay.replace(kind, Optional.of(notice)) != null) {
                return;
            }
            underWay.put(kind, Optional.empty());
        }
        send(port, kind, notice, TRIES);
    }

    /** The repeats are the core's retries, which keep the transaction ID, so that a slow TrapRepress still matches. */
    private void send(MadPort port, Kind kind, Notice notice, int tries) {
        PortInfo own = MKey.ownPort(kind.node());
        if (tries == 0
                || !own.get(PortInfo.LID).isUnicast()
                || !own.get(PortInfo.SM_LID).isUnicast()) {
            finish(port, kind);
            return;
        }
        Mad trap = Mad.builder(MadClass.SMP, Method.TRAP, Notice.TYPE.id())
                .data(notice)
                .build();
        Address manager = Address.smi(own.get(PortInfo.SM_LID)).withServiceLevel(own.get(PortInfo.SM_SL));
        var unused = port.send(
                        Request.of(trap).to(manager).within(interval(own)).retries(tries - 1))
                .whenComplete((repress, failure) -> {
                    boolean wrongKey = failure == null && !MKey.admits(kind.node(), repress.mad());
                    send(port, kind, notice, wrongKey ? tries - 1 : 0);
                });
    }

    private void finish(MadPort port, Kind kind) {
        Optional<Notice> next;
        synchronized (underWay) {
            next = Objects.requireNonNull(underWay.remove(kind));
        }
        next.ifPresent(notice -> raise(port, kind.node(), notice));
    }

    /** SubnetTimeout, the shortest interval at which a port may send traps. */
    private static Duration interval(PortInfo port) {
        long nanos = TIMEOUT_UNIT_NANOS << port.get(PortInfo.SUBNET_TIMEOUT);
        return Duration.ofNanos(Math.max(SHORTEST_INTERVAL.toNanos(), Math.min(nanos, LONGEST_INTERVAL.toNanos())));
    }

    private static Notice.BadMKey describe(Received offender) {
        Mad smp = offender.mad();
        Attribute.Builder<Notice.BadMKey> details = Notice.BadMKey.TYPE
                .builder()
                .set(Notice.BadMKey.LID, offender.source().lid())
                .set(Notice.BadMKey.METHOD, smp.method().code())
                .set(Notice.BadMKey.ATTRIBUTE_ID, smp.attributeId())
                .set(Notice.BadMKey.ATTRIBUTE_MODIFIER, smp.modifier())
                .set(Notice.BadMKey.M_KEY, smp.get(Header.M_KEY));
        if (smp.isDirected()) {
            int hops = smp.route().hops();
            byte[] path = new byte[Math.min(hops + 1, Notice.BadMKey.DR_RETURN_PATH.width() / Byte.SIZE)];
            for (int hop = 1; hop < path.length; hop++) {
                path[hop] = (byte) smp.returnPath(hop);
            }
            details.set(Notice.BadMKey.DR_SLID, Lid.of((int) smp.get(Header.DR_SLID)))
                    .set(Notice.BadMKey.DR_NOTICE, 1)
                    .set(Notice.BadMKey.DR_PATH_TRUNCATED, path.length <= hops ? 1 : 0)
                    .set(Notice.BadMKey.DR_HOP_COUNT, path.length - 1)
                    .set(Notice.BadMKey.DR_RETURN_PATH, Payload.wrap(path));
        }
        return details.build();
    }
}
