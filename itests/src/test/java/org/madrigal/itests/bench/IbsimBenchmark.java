package org.madrigal.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.madrigal.itests.bench.Report.Target;
import org.madrigal.itests.peers.CProgram;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.TopologyReader;
import org.madrigal.wire.smp.NodeType;

/** Madrigal and the C programs on one ibsim. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class IbsimBenchmark {
    private static final int TRIPS = 100_000;
    private static final int EMBEDDED_TRIPS = 2_000_000;
    private static final int WINDOW = 64;

    private static Ibsim ibsim;
    private static Resident resident;

    @BeforeAll
    static void start() throws IOException {
        ibsim = Ibsim.start(Selene.file());
        // With no gaps between the LIDs, since the C client counts through them.
        OpenSm.sweepOnce(ibsim, "--reassign_lids");
        resident = Resident.on(ibsim.portUri());
    }

    @AfterAll
    static void stop() {
        resident.close();
        ibsim.close();
    }

    @Test
    @Order(1)
    void roundTrips() throws Exception {
        String ceiling = CProgram.compile(Folders.shared("peers/mad-ceiling.c").toString(), "-O2");
        try (Resident embedded = Resident.on("sim:" + Selene.file());
                Resident small = Resident.on("sim:fat-tree?k=4")) {
            resident.inside("bench:lids");
            embedded.inside("bench:lids");
            small.inside("bench:lids");
            var race = new Race(2);
            Map<Integer, Samples> byWindow = new TreeMap<>();
            for (int window : List.of(8, 16, 64, 256)) {
                byWindow.put(window, race.enter(() -> ceiling(ceiling, window)));
            }
            Samples ours = race.enter(() -> resident.roundTrips(WINDOW, TRIPS));
            Samples inProcess = race.enter(() -> embedded.roundTrips(WINDOW, EMBEDDED_TRIPS));
            Samples cached = race.enter(() -> small.roundTrips(WINDOW, EMBEDDED_TRIPS));
            race.run();

            int best = byWindow.keySet().stream()
                    .min(Comparator.comparing(window -> byWindow.get(window).median()))
                    .orElseThrow();
            double seconds = byWindow.get(best).median();
            String peer = "mad-ceiling.c on ibsim, window " + best + ": "
                    + byWindow.get(best).rate(TRIPS);
            Report.row("Round trips on ibsim", ours.rate(TRIPS), peer, seconds / ours.median(), Target.atLeast(1));
            double asMany = seconds * EMBEDDED_TRIPS / TRIPS;
            Target target = Target.atLeast(5);
            Report.row(
                    "Round trips, embedded", inProcess.rate(EMBEDDED_TRIPS), peer, asMany / inProcess.median(), target);
            Report.row("The same on 36 nodes", cached.rate(EMBEDDED_TRIPS), peer, asMany / cached.median(), target);
        }
    }

    @Test
    @Order(2)
    void discovery() throws Exception {
        var race = new Race(3);
        Samples wide = race.enter(() -> Selene.discovered(stock("ibnetdiscover", "-o", "32")));
        Samples ours = race.enter(() -> Selene.discovered(resident.exec("ibnetdiscover")));
        Samples plain = race.enter(() -> Selene.discovered(stock("ibnetdiscover")));
        Samples inside = race.enter(() -> Selene.discovered(resident.inside("ibnetdiscover")));
        race.run();
        Report.faster("Discovery, by `madrigal exec`", ours, "`ibnetdiscover -o 32`", wide, Target.atLeast(3));
        Report.faster("The same", ours, "`ibnetdiscover`", plain, Target.atLeast(1.6));
        Report.faster("The same, without the launcher", inside, "`ibnetdiscover -o 32`", wide, Target.NONE);
    }

    @Test
    @Order(3)
    void counters() throws Exception {
        String cache = Folders.scratch("cache").resolve("fabric").toString();
        stock("ibnetdiscover", "--cache", cache);
        var race = new Race(3);
        Samples stock = race.enter(() -> Selene.counted(stock("ibqueryerrors", Selene.STOCK_COUNTERS)));
        Samples sweep = race.enter(() -> Selene.sweep(resident));
        Samples cached = race.enter(
                () -> Selene.counted(stock("ibqueryerrors", "--counters", "--skip-sl", "--load-cache", cache)));
        Samples command = race.enter(() -> Selene.counted(resident.exec("ibqueryerrors --counters --skip-sl")));
        race.run();
        Report.faster("Counter sweep on ibsim", sweep, "`ibqueryerrors`", stock, Target.atLeast(4));
        Report.faster("The same", sweep, "with `--load-cache`", cached, Target.NONE);
        Report.faster("The console's `ibqueryerrors`, which discovers", command, "`ibqueryerrors`", stock, Target.NONE);
    }

    @Test
    @Order(4)
    void coldStart() throws Exception {
        try (Madrigal cold = Madrigal.inNewHome().withJvmOptions()) {
            var race = Race.ofLongRuns();
            Samples ours = race.enter(() ->
                    Selene.discovered(Timed.run(cold.command("exec", "--port", ibsim.portUri(), "ibnetdiscover"))));
            Samples stock = race.enter(() -> Selene.discovered(stock("ibnetdiscover")));
            race.run();
            Report.faster("Discovery from cold, by `exec --port`", ours, "`ibnetdiscover`", stock, Target.NONE);
        }
    }

    /** Last, since the errors stay. They are on one port of each switch, which costs every port of it a second request. */
    @Test
    @Order(5)
    void countersWithErrors() throws Exception {
        for (Node node : TopologyReader.read(Selene.file(), warning -> {}).nodes(NodeType.SWITCH)) {
            Port port = node.ports().stream().filter(Port::isLinked).findFirst().orElseThrow();
            for (String counter : List.of("SymbolErrorCounter", "PortXmitWait")) {
                ibsim.console(
                        "PerformanceSet \"%s\"[%d] PortCounters.%s=3".formatted(node.id(), port.number(), counter));
            }
        }
        assertThat(Child.run(ibsim.command("ibqueryerrors", "--skip-sl"))
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("Errors for")))
                .hasSize(Selene.SWITCHES);
        sweepsBesideTheStockTool("Counter sweep with errors on every switch", Target.atLeast(5));
        resident.madrigal().output("config:property-set -p org.madrigal.monitor rate 0");
        sweepsBesideTheStockTool("The same with `rate = 0`", Target.NONE);
    }

    private static void sweepsBesideTheStockTool(String work, Target target) throws Exception {
        var race = new Race(4);
        Samples stock = race.enter(() -> Selene.counted(stock("ibqueryerrors", Selene.STOCK_COUNTERS)));
        Samples sweep = race.enter(() -> Selene.sweep(resident));
        race.run();
        Report.faster(work, sweep, "`ibqueryerrors`", stock, target);
    }

    private static Timed stock(String tool, String... arguments) {
        return Timed.run(ibsim.command(tool, arguments));
    }

    /** By the client's own clock, which leaves out its start as ours does. */
    private static double ceiling(String program, int window) {
        var command = new ProcessBuilder(program, "" + window, "" + TRIPS, "" + Selene.NODES);
        String out = Timed.run(ibsim.preload(command)).out();
        assertThat(out).contains(TRIPS + " of " + TRIPS + " answered");
        return TRIPS / Double.parseDouble(out.substring(0, out.indexOf(' ')));
    }
}
