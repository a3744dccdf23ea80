package org.madrigal.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.bench.Report.Target;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;

/** What the JVM costs an operator: one small command, a start from cold, and memory. */
class LightnessBenchmark {
    private static final String LAB = "topologies/lab-15.topo";
    private static final String FIRST_RELEASE = "release 0.1";

    @Test
    void oneCommand() throws Exception {
        try (Ibsim ibsim = Ibsim.startConfigured(Folders.shared(LAB));
                Madrigal madrigal = current().start(ibsim.portUri())) {
            // The JVM compiles what a call runs only after some hundreds, so the first calls have a row of their own.
            perfquery("`exec 'perfquery 5 1'`, the first 20 calls", new Race(0, 20), madrigal, ibsim);
            perfquery("The same after 300 calls", new Race(280, 100), madrigal, ibsim);
        }
    }

    private static void perfquery(String work, Race race, Madrigal madrigal, Ibsim ibsim) throws Exception {
        String counters = "# Port counters: Lid 5 port 1";
        Samples ours = race.enter(
                () -> Timed.run(madrigal.command("exec", "perfquery 5 1")).secondsIfPrinted(counters));
        Samples stock =
                race.enter(() -> Timed.run(ibsim.command("perfquery", "5", "1")).secondsIfPrinted(counters));
        race.run();
        Report.row(
                work + ", times as long",
                ours.millis(),
                "`perfquery`: " + stock.millis(),
                ours.median() / stock.median(),
                Target.atMost(2));
    }

    @Test
    void fromCold() throws Exception {
        var race = new Race(1);
        Samples first = race.enter(() -> switches(FirstRelease.inNewHome(), "ibswitches"));
        Samples bare = race.enter(() -> switches(current(), "ibswitches"));
        Samples container = race.enter(() -> switches(current(), "ibswitches | grep Switch"));
        race.run();
        Report.faster(
                "`exec --port sim:lab-15.topo ibswitches` in a new home",
                bare,
                FIRST_RELEASE,
                first,
                Target.atLeast(2));
        Report.faster("The same with a pipe, which needs Karaf", container, FIRST_RELEASE, first, Target.NONE);
    }

    private static double switches(Madrigal madrigal, String line) {
        try (madrigal) {
            return Timed.run(madrigal.command("exec", "--port", "sim:" + Folders.shared(LAB), line))
                    .secondsIfPrinted(2, "Switch");
        }
    }

    @Test
    void memory() throws Exception {
        try (Ibsim ibsim = Ibsim.startConfigured(Selene.file())) {
            var race = Race.ofLongRuns();
            Use first = Use.enter(race, ibsim, FirstRelease::inNewHome);
            Use ours = Use.enter(race, ibsim, LightnessBenchmark::current);
            Use g1 = Use.enter(race, ibsim, () -> current().withJvmOptions("-XX:+UseG1GC"));
            race.run();

            double peak = ours.mebibytes().median();
            Report.row(
                    "Peak memory: three sweeps, a discovery and a scrape",
                    ours.peak(),
                    FIRST_RELEASE + ": " + first.peak(),
                    peak / first.mebibytes().median(),
                    Target.atMost(0.33));
            Report.row(
                    "The same",
                    ours.peak(),
                    "with G1: " + g1.peak(),
                    peak / g1.mebibytes().median(),
                    Target.NONE);
            Report.faster("The time of that work", ours.time(), FIRST_RELEASE, first.time(), Target.atLeast(1));
            Report.faster("The same", ours.time(), "with G1", g1.time(), Target.NONE);
        }
    }

    private static Madrigal current() {
        return Madrigal.inNewHome().withJvmOptions();
    }

    /** The time and the peak resident memory of the same work, in a new instance each round. */
    private record Use(Samples time, Samples mebibytes) {
        static Use enter(Race race, Ibsim ibsim, Callable<Madrigal> home) {
            var mebibytes = new Samples();
            Samples time = race.enter(() -> {
                try (var resident = new Resident(home.call().startWithHttp(ibsim.portUri()))) {
                    double seconds = work(resident);
                    mebibytes.add(resident.mebibytes("VmHWM"));
                    return seconds;
                }
            });
            return new Use(time, mebibytes);
        }

        private static double work(Resident resident) throws Exception {
            double seconds = 0;
            for (int sweep = 0; sweep < 3; sweep++) {
                seconds += Selene.sweep(resident);
            }
            seconds += Selene.discovered(resident.exec("ibnetdiscover"));
            long start = System.nanoTime();
            String metrics = Http.get(resident.madrigal().url("/metrics")).body();
            seconds += (System.nanoTime() - start) / 1e9;
            assertThat(metrics.lines().count()).isGreaterThan(Selene.LINKED_PORTS);
            return seconds;
        }

        String peak() {
            return mebibytes.whole("MiB");
        }
    }
}
