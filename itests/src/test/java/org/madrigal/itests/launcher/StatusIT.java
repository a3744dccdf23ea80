package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;
import org.madrigal.itests.support.TestBundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

class StatusIT {
    private static final String PORT = "sim:fat-tree?k=4";

    private static Madrigal madrigal;

    @BeforeAll
    static void start() {
        madrigal = Madrigal.inNewHome().start(PORT);
    }

    @AfterAll
    static void stop() {
        madrigal.close();
    }

    @Test
    void aRunningInstanceShowsItsPortsAndItsLastSweep() throws IOException {
        Instant before = Instant.now();
        madrigal.output("fabric:sweep");

        JsonNode status = status();

        assertThat(status.get("pid").asLong()).isEqualTo(madrigal.process().pid());
        assertThat(status.at("/ports/0/uri").asText()).isEqualTo(PORT);
        assertThat(Instant.parse(status.at("/sweeps/0/lastSweep").asText())).isAfter(before);
        assertThat(status.get("failedBundles").toString()).isEqualTo("[]");
        assertThat(madrigal.run("status").successfulOutput())
                .contains("running", PORT + " is open, simulated", PORT + " was swept at");
    }

    @Test
    void aStoppedInstanceHasStatus3AndLookingMakesNoHome() {
        try (Madrigal stopped = Madrigal.inNewHome()) {
            assertThat(stopped.run("status").status()).isEqualTo(3);
            assertThat(stopped.run("status", "--json").out()).contains("\"stopped\"");
            assertThat(stopped.home()).doesNotExist();
        }
    }

    @Test
    void aBundleThatFailsToStartIsShown() throws IOException {
        String id = madrigal.run(
                        "bundle:install", TestBundle.of(Failing.class).toUri().toString())
                .successfulOutput()
                .replaceAll("\\D", "");
        try {
            assertThat(madrigal.run("bundle:start", id).status()).isNotZero();

            assertThat(status().at("/failedBundles/0/subject").asText()).isEqualTo(Failing.class.getName());
            assertThat(madrigal.run("status").successfulOutput())
                    .contains("Failed bundles: " + Failing.class.getName());
        } finally {
            madrigal.run("bundle:uninstall", id).successfulOutput();
        }
    }

    @Test
    void whatAStoppedBundleWouldTellIsUnknownAndNotEmpty() throws IOException {
        madrigal.output("bundle:stop org.madrigal.monitor");
        try {
            JsonNode status = status();

            assertThat(status.get("sweeps").isNull()).isTrue();
            assertThat(status.at("/unknown/sweeps").asText()).contains("org.madrigal.monitor is not running");
            assertThat(status.get("stoppedBundles").findValuesAsText("subject"))
                    .containsExactly("org.madrigal.monitor");
        } finally {
            madrigal.output("bundle:start org.madrigal.monitor");
        }
    }

    @Test
    void stateThatCannotBeSavedIsShown() throws IOException {
        madrigal.output("fabric:sweep");
        Path state = madrigal.home().resolve("data/monitor");
        Path aside = Files.move(state, state.resolveSibling("aside"));
        Files.createFile(state);
        try {
            madrigal.output("sim:link host-00016 1 down", "fabric:sweep");

            assertThat(status().at("/sweeps/0/warnings/0").asText()).contains("cannot be saved");
            assertThat(madrigal.run("status").out()).contains("cannot be saved");
        } finally {
            Files.delete(state);
            Files.move(aside, state);
        }
    }

    @Test
    void aFrozenInstanceIsNotCalledRunningAndGetsNoCommandToRunLater() throws IOException {
        signal("STOP");
        try {
            Outcome status = impatiently("status");
            assertThat(status.status()).isEqualTo(4);
            assertThat(status.out()).contains("unresponsive");
            assertThat(impatiently("exec", "echo late > late.txt").failureLine())
                    .contains("does not answer");
        } finally {
            signal("CONT");
        }
        assertThat(status().get("state").asText()).isEqualTo("running");
        assertThat(madrigal.folder().resolve("late.txt")).doesNotExist();
    }

    private static Outcome impatiently(String... arguments) {
        ProcessBuilder call = madrigal.command(arguments);
        call.environment().put("JAVA_TOOL_OPTIONS", "-Dmadrigal.answer.seconds=1");
        Outcome outcome = Child.run(call);
        return new Outcome(outcome.status(), outcome.out(), outcome.err().replaceFirst("Picked up .*\n", ""));
    }

    private static void signal(String name) throws IOException {
        Child.run(madrigal.command()
                        .command(
                                "sh",
                                "-c",
                                "kill -" + name + " " + madrigal.process().pid()))
                .successfulOutput();
    }

    private static JsonNode status() throws IOException {
        return new ObjectMapper().readTree(madrigal.run("status", "--json").successfulOutput());
    }

    public static final class Failing implements BundleActivator {
        @Override
        public void start(BundleContext context) {
            throw new IllegalStateException("as planned");
        }

        @Override
        public void stop(BundleContext context) {}
    }
}
