package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.fabric.KnownSubnet;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.sweep.Managers;
import org.madrigal.monitor.internal.sweep.SweepFacts;
import org.madrigal.topology.Port;

final class NoSm implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "no-sm",
                Finding.Severity.CRITICAL,
                "If the last master is only cut off, mend that. Else start a subnet manager: until then no link comes up, and nothing is routed around one that fails.");
    }

    @Override
    public void run(Inspection sweep) {
        SweepFacts facts = SweepInspection.factsOf(sweep);
        Managers managers = facts.survey().managers();
        if (Ports.isLocalPortDown(sweep.topology()) || !managers.masters().isEmpty()) {
            return;
        }
        Optional<End> last = facts.master().map(KnownSubnet.Master::port);
        Optional<Port> lastPort = last.flatMap(end -> PortId.of(end).in(sweep.topology()));
        boolean cutOff =
                lastPort.filter(port -> !facts.survey().reach().answers(port)).isPresent();
        var detail = new StringJoiner("; ").add(cutOff ? "no master can be reached" : "no subnet manager is master");
        last.ifPresent(master -> detail.add("the last was " + master + (cutOff ? ", which cannot be seen" : "")));
        managers.states().keySet().stream()
                .map(port -> End.of(port) + " is not master")
                .sorted()
                .forEach(detail::add);
        managers.silent().stream()
                .map(End::of)
                .filter(silent -> !last.equals(Optional.of(silent)))
                .forEach(silent -> detail.add(silent + " gives no SMInfo"));
        List<Port> inactive = facts.fabric().inactivePorts().stream()
                .map(Ports::leadingEnd)
                .distinct()
                .toList();
        if (!inactive.isEmpty()) {
            detail.add(inactive.size() + (inactive.size() == 1 ? " link waits" : " links wait") + " for one");
        }
        Port near = lastPort.orElse(sweep.topology().origin());
        Inspection.Report report = sweep.reportSubnet(near, detail.toString());
        inactive.forEach(port -> report.explains(Finding.Kind.INACTIVE_LINK.toString(), port));
        // Requests for counters follow routes that nobody mends.
        facts.withoutCounters()
                .keySet()
                .forEach(port -> report.explains(Finding.Kind.SILENT_NODE.toString(), Ports.cabled(port)));
    }
}
