package org.madrigal.monitor.internal.checks;

import java.util.List;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.topology.Port;

final class MultipleMasters implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "multiple-masters",
                Finding.Severity.CRITICAL,
                "Stop all subnet managers but one, or give them the same SM_Key so that they elect a master.");
    }

    @Override
    public void run(Inspection sweep) {
        List<Port> masters = SweepInspection.factsOf(sweep).survey().managers().masters();
        if (masters.size() > 1) {
            List<String> names =
                    masters.stream().map(port -> End.of(port).toString()).toList();
            sweep.reportSubnet(masters.get(0), masters.size() + " subnet managers are master: " + Names.list(names));
        }
    }
}
