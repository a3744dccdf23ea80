package org.madrigal.itests.bench;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.bench.Report.Target;

/** The commands that judge a fabric, on a fat tree of 5,239 nodes and on one of nine times as many, each in a heap of 2 GiB. */
class CommandScaleBenchmark {
    private static final int USUAL = 26;
    private static final int FULL = 56;

    /** {@code size} gives how much work the command has on a tree of some radix. */
    private record Step(String name, IntFunction<String> line, String printed, IntToDoubleFunction size) {}

    private static final List<Step> STEPS = List.of(
            new Step(
                    "`fabric:plan save` of a sheet",
                    k -> "fabric:plan save plan.csv",
                    "plan",
                    CommandScaleBenchmark::cables),
            new Step("`fabric:links`", k -> "fabric:links", " links: ", CommandScaleBenchmark::cables),
            new Step("`fabric:inventory`", k -> "fabric:inventory", "Firmware", CommandScaleBenchmark::cables),
            new Step(
                    "`fabric:job` for a tenth of the hosts",
                    k -> "fabric:job 'host-[00001-%05d]'".formatted(k * k * k / 40),
                    "may slow the job",
                    CommandScaleBenchmark::tableEntries),
            new Step("`fabric:routes`", k -> "fabric:routes", ": 0 missing", CommandScaleBenchmark::tableEntries),
            new Step("`fabric:check`", k -> "fabric:check", "PASS", CommandScaleBenchmark::tableEntries));

    @Test
    void timeAndMemoryGrowNoFasterThanTheWork() throws Exception {
        try (Resident usual = tree(USUAL);
                Resident full = tree(FULL)) {
            for (Step step : STEPS) {
                // The large one has its code compiled early in its one run.
                seconds(step, usual, USUAL);
                double small = seconds(step, usual, USUAL);
                double large = seconds(step, full, FULL);
                double work = step.size().applyAsDouble(FULL) / step.size().applyAsDouble(USUAL);
                Report.row(
                        String.format(Locale.ROOT, "%s, with %.0f times the work", step.name(), work),
                        String.format(Locale.ROOT, "k=56: %.1f s", large),
                        String.format(Locale.ROOT, "k=26: %.1f s", small),
                        large / small / work,
                        Target.atMost(1.5));
            }
            long small = usual.liveMebibytes();
            long large = full.liveMebibytes();
            Report.row(
                    "Live in the heap after them, for each cable",
                    "k=56: " + large + " MiB",
                    "k=26: " + small + " MiB",
                    (large / cables(FULL)) / (small / cables(USUAL)),
                    Target.atMost(1));
        }
    }

    /** The limit on the rate and the waits for error counts would make any size look alike. */
    private static Resident tree(int k) throws IOException {
        Resident resident = Resident.on("sim:fat-tree?k=" + k, "-Xmx2g");
        resident.madrigal()
                .output(
                        "config:property-set -p org.madrigal.monitor rate 0",
                        "config:property-set -p org.madrigal.mellanox embeddedPorts false",
                        "fabric:plan save",
                        "fabric:plan export plan.csv");
        return resident;
    }

    private static double seconds(Step step, Resident resident, int k) {
        return resident.exec(step.line().apply(k)).secondsIfPrinted(step.printed());
    }

    private static double cables(int k) {
        return 3.0 * k * k * k / 4;
    }

    private static double tableEntries(int k) {
        double switches = 5.0 * k * k / 4;
        return switches * (switches + k * k * k / 4.0);
    }
}
