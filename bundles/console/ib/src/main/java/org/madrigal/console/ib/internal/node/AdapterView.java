package org.madrigal.console.ib.internal.node;

import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Printable;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;

/** A device in the words of {@code ibstat}, for its text and its JSON. */
record AdapterView(
        String name,
        String nodeType,
        String model,
        int numberOfPorts,
        String firmwareVersion,
        String hardwareVersion,
        Guid nodeGuid,
        Guid systemImageGuid,
        List<PortView> ports) {
    private static final List<String> NODE_TYPES = List.of("???", "CA", "Switch", "Router");
    private static final List<String> STATES = List.of("???", "Down", "Initializing", "Armed", "Active");

    static AdapterView of(Adapter adapter, List<Adapter.Port> shown) {
        return new AdapterView(
                adapter.name(),
                NODE_TYPES.get(adapter.nodeType().code()),
                adapter.model(),
                adapter.ports().stream().mapToInt(Adapter.Port::number).max().orElse(0),
                adapter.firmwareVersion(),
                adapter.hardwareVersion(),
                adapter.nodeGuid(),
                adapter.systemGuid(),
                shown.stream().map(PortView::of).toList());
    }

    void print(PrintStream out, boolean portAlone) {
        if (portAlone) {
            lines(out, "", nodeType + ": '" + name + "'");
            ports.forEach(port -> port.print(out, "", ""));
            return;
        }
        lines(out, "", nodeType + " '" + name + "'");
        lines(
                out,
                "\t",
                nodeType + " type: " + model,
                "Number of ports: " + numberOfPorts,
                "Firmware version: " + firmwareVersion,
                "Hardware version: " + hardwareVersion,
                "Node GUID: " + nodeGuid,
                "System image GUID: " + systemImageGuid);
        ports.forEach(port -> port.print(out, "\t", "\t\t"));
    }

    private static void lines(PrintStream out, String indent, String... lines) {
        Stream.of(lines).forEach(line -> out.println(indent + Printable.of(line)));
    }

    record PortView(
            int port,
            String state,
            String physicalState,
            double rate,
            boolean fdr10,
            int baseLid,
            int lmc,
            int smLid,
            long capabilityMask,
            Guid portGuid,
            String linkLayer) {
        static PortView of(Adapter.Port port) {
            return new PortView(
                    port.number(),
                    STATES.get(port.state().code()),
                    wordFor(port.physicalState()),
                    port.gbps(),
                    port.fdr10(),
                    port.lid().value(),
                    port.lmc(),
                    port.smLid().value(),
                    port.capabilityMask(),
                    port.guid(),
                    port.linkLayer());
        }

        /** But for one, the words are those of smpquery. */
        private static String wordFor(PhysicalState state) {
            return state == PhysicalState.NO_CHANGE
                    ? "No state change"
                    : PortInfo.PHYSICAL_STATE.text(PortInfo.TYPE.zero().with(PortInfo.PHYSICAL_STATE, state.code()));
        }

        void print(PrintStream out, String headingIndent, String indent) {
            lines(out, headingIndent, "Port " + port + ":");
            lines(
                    out,
                    indent,
                    "State: " + state,
                    "Physical state: " + physicalState,
                    "Rate: " + Double.toString(rate).replaceFirst("\\.0$", "") + (fdr10 ? " (FDR10)" : ""),
                    "Base lid: " + baseLid,
                    "LMC: " + lmc,
                    "SM lid: " + smLid,
                    "Capability mask: 0x%08x".formatted(capabilityMask),
                    "Port GUID: " + portGuid,
                    "Link layer: " + linkLayer);
        }
    }
}
