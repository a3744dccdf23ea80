package org.madrigal.itests.support;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Ends a launcher and its instance with SIGKILL, at chosen moments. */
public final class Kills {
    /** Files that a start with no usable bundle cache writes, in their order. */
    public static final List<String> STAGES = List.of(
            "layout",
            "data/jvm.args",
            "data/pid",
            "data/cache/bundle5",
            "data/cache/bundle25",
            "data/cache/bundle60",
            "data/control/socket");

    private Kills() {}

    /** Each start begins on what the kill before it left, and must get further. */
    public static void atEachStageOfTheStart(Madrigal madrigal) {
        STAGES.forEach(stage -> onceTheStartHasWritten(madrigal, stage));
    }

    public static void onceTheStartHasWritten(Madrigal madrigal, String file) {
        long before = madrigal.home().resolve(file).toFile().lastModified();
        try (Child start = new Child(madrigal.command("start"))) {
            start.awaitThat(
                    "writing " + file,
                    () -> !start.handle().isAlive()
                            || madrigal.home().resolve(file).toFile().lastModified() > before);
            // On a busy machine the start may outrun this thread.
            if (!start.handle().isAlive()) {
                start.finish().successfulOutput();
            }
        }
        theInstance(madrigal);
    }

    /** Returns once no instance is left in the home. */
    public static void theInstance(Madrigal madrigal) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Child.PATIENCE)
                .until(() -> killIfThere(madrigal));
    }

    private static boolean killIfThere(Madrigal madrigal) throws IOException {
        JsonNode status =
                new ObjectMapper().readTree(madrigal.run("status", "--json").out());
        if (status.get("pid").isNumber()) {
            ProcessHandle.of(status.get("pid").asLong()).ifPresent(ProcessHandle::destroyForcibly);
        }
        return status.get("state").asText().equals("stopped");
    }
}
