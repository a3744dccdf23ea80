package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.function.Supplier;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.internal.settings.Thresholds;

public final class BuiltInChecks {
    private BuiltInChecks() {}

    public static List<Check> all(Supplier<Thresholds> thresholds) {
        return List.of(
                new LinkDown(),
                new LinkFlapping(thresholds),
                new LowWidth(),
                new LowSpeed(),
                new RisingErrors(thresholds),
                new Congestion(thresholds),
                new SaturatedCounter(),
                new SilentNode(),
                new DuplicateGuid(),
                new DuplicateLid(),
                new PlanMismatch(),
                new LocalPortDown(),
                new Unreachable(),
                new InactiveLink(thresholds),
                new NoSm(),
                new MultipleMasters(),
                new SmFailover(thresholds),
                new MadLoss(thresholds),
                new SubnetChanged());
    }
}
