package org.madrigal.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.bench.Report.Target;

/** A fat tree of nearly a full subnet beside one of a tenth of it, each in a heap of 2 GiB. */
class ScaleBenchmark {
    private static final int NODE_RECORD_BYTES = 112;
    private static final int SEGMENT_BYTES = 200;

    @Test
    void timePerMadStaysLevel() throws Exception {
        try (var small = new Tree(26);
                var large = new Tree(56)) {
            // As many MADs as the large one gets before it is timed, or the small one would be less compiled.
            var warmUp = new Race(16);
            small.enter(warmUp);
            warmUp.warmUp();
            var race = new Race(2);
            small.enter(race);
            large.enter(race);
            race.run();
            for (String step : large.steps.keySet()) {
                report(
                        step,
                        large.steps.get(step).median(),
                        large.units.get(step),
                        small.steps.get(step).median(),
                        small.units.get(step),
                        Target.NONE);
            }
            report("All four", large.seconds(), large.mads(), small.seconds(), small.mads(), Target.atMost(1.5));
            Report.row(
                    "Live in the heap at k=56",
                    large.resident.liveMebibytes() + " MiB",
                    "k=26: " + small.resident.liveMebibytes() + " MiB",
                    "",
                    "");
        }
    }

    private static void report(String step, double large, int largeUnits, double small, int smallUnits, Target target)
            throws IOException {
        double ratio = (large / largeUnits) / (small / smallUnits);
        String unit = step.equals("Load") ? "nodes" : "MADs";
        Report.row(
                step + " at k=56",
                text(large, largeUnits, unit),
                "k=26: " + text(small, smallUnits, unit),
                ratio,
                target);
    }

    private static String text(double seconds, int count, String unit) {
        return String.format(Locale.ROOT, "%.3f s for %,d %s", seconds, count, unit);
    }

    private static final class Tree implements AutoCloseable {
        final Resident resident;
        final Map<String, Samples> steps = new LinkedHashMap<>();

        /** How many requests or segments each step takes. Loading takes none, and is counted in nodes. */
        final Map<String, Integer> units = new LinkedHashMap<>();

        private final int nodes;

        Tree(int k) throws IOException {
            resident = Resident.on("sim:fat-tree?k=" + k, "-Xmx2g");
            // The limit on the rate would make any size look alike.
            resident.madrigal().output("config:property-set -p org.madrigal.monitor rate 0");
            // Reading the hardware waits a second for its error counts, whatever the size.
            resident.madrigal().output("config:property-set -p org.madrigal.mellanox embeddedPorts false");
            nodes = k * k * k / 4 + 5 * k * k / 4;
        }

        void enter(Race race) {
            units.put("Load", nodes);
            units.put("All NodeRecords", nodes * NODE_RECORD_BYTES / SEGMENT_BYTES + 1);
            steps.put("Load", race.enter(() -> resident.inside("bench:reload").seconds()));
            steps.put(
                    "Discovery",
                    race.enter(() -> counting("Discovery", "ibnetdiscover -m", "Total MADs used: (\\d+)")));
            steps.put(
                    "Sweep",
                    race.enter(
                            () -> counting("Sweep", "fabric:sweep", nodes + " nodes, .* 0 findings; (\\d+) requests")));
            steps.put(
                    "All NodeRecords",
                    race.enter(() -> resident.inside("bench:records").secondsIfPrinted(nodes + " NodeRecords")));
        }

        double seconds() {
            return steps.values().stream().mapToDouble(Samples::median).sum();
        }

        int mads() {
            return units.values().stream().mapToInt(Integer::intValue).sum() - units.get("Load");
        }

        private double counting(String step, String line, String pattern) {
            Timed run = resident.inside(line);
            Matcher count = Pattern.compile(pattern).matcher(run.out());
            assertThat(count.find()).as("%s in the output of %s", pattern, line).isTrue();
            units.put(step, Integer.parseInt(count.group(1)));
            return run.seconds();
        }

        @Override
        public void close() {
            resident.close();
        }
    }
}
