package org.madrigal.itests.bench;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.bench.Report.Target;
import org.madrigal.itests.peers.Attached;
import org.madrigal.topology.Node;
import org.madrigal.topology.TopologyReader;
import org.madrigal.wire.smp.NodeType;

/** Counter sweeps on the embedded fabric, where MADs take time and nodes can die. */
class EmbeddedBenchmark {
    private static final String DELAYED = "?delay=200us";

    @Test
    void countersWithDelay() throws Exception {
        counters("Counter sweep, embedded with `delay=200us`", DELAYED, Target.atLeast(15));
    }

    @Test
    void countersWithNoDelay() throws Exception {
        counters("Counter sweep, embedded with no delay", "", Target.NONE);
    }

    @Test
    void countersWithDeadNodes() throws Exception {
        String port = "sim:" + Selene.file() + DELAYED;
        try (Resident sound = Resident.on(port);
                Resident sick = Resident.on(port)) {
            int standing = Integer.parseInt(
                    sick.exec("fabric:sweep --counters").out().replaceFirst("(?s).* (\\d+) findings.*", "$1"));
            sick.madrigal().output(killingOnePercent());
            var race = new Race(8);
            Samples without = race.enter(
                    () -> sound.inside("fabric:sweep --counters").secondsIfPrinted(" " + standing + " findings"));
            Samples with = race.enter(
                    () -> sick.inside("fabric:sweep --counters").secondsIfPrinted(" " + (standing + 50) + " findings"));
            race.run();
            Report.row(
                    "The delayed sweep with 50 adapters dead, without the launcher",
                    with.seconds(),
                    "with none: " + without.seconds(),
                    with.median() / without.median(),
                    Target.atMost(1.2));
        }
    }

    private static void counters(String work, String options, Target target) throws Exception {
        try (Resident resident = Resident.on("sim:" + Selene.file() + options)) {
            IntStream.range(0, 8).forEach(warmUp -> Selene.sweep(resident));
            ProcessBuilder tool = Attached.to(resident.madrigal()).command("ibqueryerrors", "--counters", "--skip-sl");
            var race = Race.ofLongRuns();
            Samples stock = race.enter(() -> Selene.counted(Timed.run(tool)));
            Samples ours = race.enter(() -> Selene.sweep(resident));
            race.run();
            Report.faster(work, ours, "`ibqueryerrors` by the gateway", stock, target);
        }
    }

    /** Their links stay up, which is the costly way to die: only a timeout tells. */
    private static String[] killingOnePercent() throws Exception {
        List<Node> adapters = TopologyReader.read(Selene.file(), warning -> {}).nodes(NodeType.CA);
        int count = Selene.NODES / 100;
        return IntStream.range(0, count)
                .mapToObj(i -> adapters.get((2 * i + 1) * adapters.size() / (2 * count)))
                .map(node -> "sim:fault --loss 100 --node '" + node.guid() + "'")
                .toArray(String[]::new);
    }
}
