package org.madrigal.monitor.internal.checks;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.wire.pm.Counter;

record Congestion(Supplier<Thresholds> thresholds) implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "congestion",
                Finding.Severity.WARNING,
                "Follow fabric:top --by wait to the last port that waits: what it leads to is slow, or gets too much.");
    }

    @Override
    public void run(Inspection sweep) {
        double limit = thresholds.get().congestion();
        Evidence.needsCounters(sweep, Duration.ofMillis(1));
        sweep.judgesOnly(port -> !port.isLinked() || !sweep.watched(port).isZero());
        for (PortStatus status : sweep.ports()) {
            double wait = status.rate(Counter.XMIT_WAIT).orElse(0);
            if (wait >= limit) {
                sweep.report(status.port(), String.format(Locale.ROOT, "PortXmitWait rises by %,.0f a second", wait));
            }
        }
    }
}
