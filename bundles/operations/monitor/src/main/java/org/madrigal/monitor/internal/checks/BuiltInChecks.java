package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.function.Supplier;
import org.madrigal.monitor.Check;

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
                new PlanMismatch());
    }
}
