package ${package};

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Component;

/** A kind of finding, which fabric:health, the events, the metrics and the page then show. */
@Component
public final class LastLinkCheck implements Check {
    @Override
    public Rule rule() {
        return new Rule("last-link", Finding.Severity.WARNING, "Mend the switch's other links before this one fails.");
    }

    @Override
    public void run(Inspection sweep) {
        sweep.ports().stream()
                .filter(status -> status.port().node().isSwitch() && status.state() == PortStatus.State.ACTIVE)
                .collect(groupingBy(status -> status.port().node(), counting()))
                .forEach((node, links) -> {
                    if (links == 1) {
                        sweep.report(node, "only one of its links works");
                    }
                });
    }
}
