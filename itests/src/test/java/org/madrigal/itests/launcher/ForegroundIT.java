package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** What a service manager sees of {@code madrigal run}. */
class ForegroundIT {
    private static final String ADVICE = "raise -Xmx in JAVA_OPTS";
    private static final String PORT_FILE = "org.madrigal.port-lab.cfg";

    @AutoClose
    private final Madrigal madrigal = Madrigal.inNewHome();

    @Test
    void sigtermStopsTheInstanceAndIsASuccess() throws IOException {
        try (Child run = runUntilOpen("sim:fat-tree?k=4")) {
            run.handle().destroy();

            assertThat(run.finish()).isEqualTo(new Outcome(0, "", ""));
            assertThat(madrigal.run("status").status()).isEqualTo(3);
        }
    }

    @Test
    void outOfMemoryEndsItWithAFailureAndEverybodyIsToldWhatToRaise() throws IOException {
        madrigal.withJvmOptions("-Xmx96m", "-XX:TieredStopAtLevel=1");
        try (Child run = runUntilOpen("sim:fat-tree?k=4");
                Child call = new Child(madrigal.command("exec", "echo waiting", "sleep 3600"))) {
            call.awaitOutput("waiting");

            madrigal.configure(PORT_FILE, "uri = sim:fat-tree?k=56\n");

            assertThat(call.finish().failureLine()).contains(ADVICE);
            assertThat(run.finish().failureLine()).contains(ADVICE);
        }
        Outcome status = madrigal.run("status");
        assertThat(status.status()).isEqualTo(3);
        assertThat(status.out()).contains(ADVICE);
        assertThat(madrigal.run("ibstat").failureLine()).contains("no instance is running", ADVICE);
        assertThat(madrigal.log()).contains(ADVICE);
    }

    @Test
    @Tag("slow")
    void soDoesAHeapThatSweepsFillByDegrees() throws IOException {
        madrigal.withJvmOptions("-Xmx112m");
        try (Child run = runUntilOpen("sim:fat-tree?k=32")) {
            assertThat(madrigal.exec("while { %(1 == 1) } { fabric:sweep }").failureLine())
                    .contains(ADVICE);

            assertThat(run.finish().failureLine()).contains(ADVICE);
        }
    }

    private Child runUntilOpen(String port) throws IOException {
        madrigal.configure(PORT_FILE, "uri = " + port + "\n");
        Child run = new Child(madrigal.command("run"));
        run.awaitThat("opening the port", () -> {
            Thread.sleep(500);
            return madrigal.run("status").out().contains(" is open");
        });
        return run;
    }
}
