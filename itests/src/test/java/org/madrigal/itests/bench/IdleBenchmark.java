package org.madrigal.itests.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.bench.Report.Target;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** The processor time of instances that nobody asks anything, with their HTTP servers up and their monitors sweeping. */
class IdleBenchmark {
    /** Until then the JVM is still compiling what the sweeps run. */
    private static final Duration SETTLING = Duration.ofMinutes(5);

    private static final Duration WATCHED = Duration.ofMinutes(2);

    @Test
    void anIdleInstanceCostsLittle() throws Exception {
        try (Ibsim ibsim = Ibsim.startConfigured(Folders.shared("topologies/lab-15.topo"));
                Madrigal demo = idle("sim:");
                Madrigal onIbsim = idle(ibsim.portUri())) {
            Thread.sleep(SETTLING.toMillis());
            Duration demoBefore = used(demo);
            Duration ibsimBefore = used(onIbsim);
            Thread.sleep(WATCHED.toMillis());
            report("Idle on the demo fabric", used(demo).minus(demoBefore));
            report("Idle on an ibsim of 15 nodes", used(onIbsim).minus(ibsimBefore));
        }
    }

    private static Madrigal idle(String port) {
        return Madrigal.inNewHome().withJvmOptions().withBackgroundSweeps().startWithHttp(port);
    }

    private static Duration used(Madrigal madrigal) throws IOException {
        return madrigal.process().info().totalCpuDuration().orElseThrow();
    }

    private static void report(String work, Duration used) throws IOException {
        double percent = 100.0 * used.toMillis() / WATCHED.toMillis();
        Report.row(
                work,
                String.format(Locale.ROOT, "%.2f%% of a core", percent),
                "",
                "",
                Target.atMost(0.5).judge(percent));
    }
}
