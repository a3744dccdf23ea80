package org.madrigal.checks.structure.internal;

import java.util.LinkedHashMap;
import java.util.stream.Collectors;
import org.madrigal.checks.structure.internal.shape.AdapterShortage;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Component;

/** Hosts that share their leaves and all lack one rail. */
@Component
public final class MissingLeaf implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "missing-leaf",
                Finding.Severity.WARNING,
                "Find the rail's leaf switch: it is not installed, has no power, or lacks its uplinks or its hosts' cables.");
    }

    @Override
    public void run(Inspection sweep) {

        sweep.holdsUntilDiscovery();
        AdapterShortage.in(sweep.topology()).stream()
                .filter(AdapterShortage::leafMissing)
                .collect(Collectors.groupingBy(
                        shortage -> shortage.host().leaves(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(hosts -> Tree.isReached(
                        Tree.across(hosts.get(0).host().adapters().get(0))))
                .forEach(hosts -> {
                    AdapterShortage first = hosts.get(0);
                    Inspection.Report report = sweep.report(
                            Tree.across(first.host().adapters().get(0)),
                            "one rail has no leaf beside this one, so " + hosts.size() + " hosts lack "
                                    + first.lacking() + ": " + first.host().name() + " to "
                                    + hosts.get(hosts.size() - 1).host().name());
                    hosts.forEach(host -> report.explains(
                            "missing-adapter",
                            host.host().adapters().get(0).node().mainPort()));
                });
    }
}
