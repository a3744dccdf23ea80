package org.madrigal.console.ib.internal.counters;

import java.util.Set;
import org.madrigal.api.Request;
import org.madrigal.api.internal.pm.OptionalAttribute;
import org.madrigal.api.internal.pm.OptionalCounters;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.wire.Destination;
import org.madrigal.wire.LongField;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortInfoExtended;

/** Reads and clears an optional attribute of a node's ports. */
record OptionalCounterQuery(
        IbCommand command, Target target, PmCapabilities capabilities, OptionalAttribute attribute) {
    private static final int RS_FEC_COUNTERS = 1 << 14;
    private static final int KNOWS_FEC_MODE = 1;
    private static final Set<Integer> REED_SOLOMON_MODES = Set.of(2, 4);

    Answer read(int port) throws InterruptedException {
        boolean reedSolomon = attribute == OptionalAttribute.EXTENDED_SPEEDS && usesReedSolomon(port);
        OptionalAttribute layout = reedSolomon ? OptionalAttribute.EXTENDED_SPEEDS_RS_FEC : attribute;
        OptionalCounters values =
                command.ask(Request.get(ofPort(port)).answeredBy(layout.type()).toDefaultPartition(target.gsi()));
        String title = attribute.type().name()
                + (reedSolomon ? " with RS-FEC Active" : "")
                + (attribute.counters().isEmpty() ? "" : " counters");
        return Answer.of(title + ": " + target + " port " + port, Fields.of(values));
    }

    /** A mask of 0 means all. */
    OptionalCounters clear(int port, long mask) throws InterruptedException {
        LongField<OptionalCounters> select = attribute
                .counterSelect()
                .orElseThrow(() -> new CommandFailure(attribute.type() + " has no counters to reset"));
        return command.ask(Request.set(ofPort(port).with(select, mask == 0 ? select.max() : mask))
                .toDefaultPartition(target.gsi()));
    }

    private OptionalCounters ofPort(int port) {
        return attribute.type().zero().with(attribute.portSelect(), port);
    }

    private boolean usesReedSolomon(int port) throws InterruptedException {
        if ((capabilities.mask() & RS_FEC_COUNTERS) == 0) {
            return false;
        }
        Destination node = target.destination();
        boolean isSwitch = command.ask(Request.get(NodeInfo.TYPE).to(node)).nodeType() == NodeType.SWITCH;
        if (!PortInfoExtended.isKnownTo(command.ask(
                Request.get(PortInfo.TYPE).modifier(isSwitch ? 0 : port).to(node)))) {
            command.warn(target + " does not say which error correction its links use");
            return false;
        }
        PortInfoExtended fec =
                command.ask(Request.get(PortInfoExtended.TYPE).modifier(port).to(node));
        return (fec.get(PortInfoExtended.CAPABILITY_MASK) & KNOWS_FEC_MODE) != 0
                && REED_SOLOMON_MODES.contains(fec.get(PortInfoExtended.FEC_ACTIVE));
    }
}
