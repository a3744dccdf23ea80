package org.madrigal.checks.structure.internal;

import org.madrigal.checks.structure.internal.shape.AdapterShortage;
import org.madrigal.checks.structure.internal.shape.Host;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Component;

/** A host with fewer adapters than its like. */
@Component
public final class MissingAdapter implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "missing-adapter",
                Finding.Severity.WARNING,
                "Look at the host: the adapter has no cable, no link or no host name, or it is not on the PCI bus.");
    }

    @Override
    public void run(Inspection sweep) {

        sweep.holdsUntilDiscovery();
        for (AdapterShortage shortage : AdapterShortage.in(sweep.topology())) {
            Host host = shortage.host();
            if (Tree.isReached(host.adapters().get(0).node())) {
                sweep.report(
                        host.adapters().get(0).node(),
                        "its host lacks " + shortage.lacking() + ": it has "
                                + host.adapters().size() + ", where its like have " + shortage.usual());
            }
        }
    }
}
