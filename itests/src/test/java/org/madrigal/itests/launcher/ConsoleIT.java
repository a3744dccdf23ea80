package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** A console on an instance that is already running. */
class ConsoleIT {
    private static final String UP = "\u001bOA";
    private static final String CTRL_C = "\u0003";
    private static final String CTRL_D = "\u0004";

    private final Madrigal madrigal = Madrigal.shared();

    @Test
    void itCompletesAndRemembersAndLeavingItStopsNothing() {
        try (Child console = open()) {
            enter(console, "smpque\tnodedesc 4\r", "..leaf-01-01");
            console.type(CTRL_D);
            assertThat(console.finish().successfulOutput()).doesNotContain("Error", "Exception");
        }
        try (Child console = open()) {
            enter(console, UP + "\r", "..leaf-01-01");
        }
        assertThat(madrigal.run("status").status()).isZero();
    }

    @Test
    void ctrlCEndsTheCommandAndALostTerminalEndsTheNext() {
        try (Child console = open()) {
            sleep(console);
            enter(console, CTRL_C, "> ");
            enter(console, "smpquery nodedesc 4\r", "..leaf-01-01");
            sleep(console);
        }
        await().atMost(Child.PATIENCE).until(() -> !isSleeping());
    }

    @Test
    void withNoTerminalItRunsItsInput() {
        try (Child console = new Child(madrigal.command())) {
            console.type("echo warning >&2\nsmpquery nodedesc 4");
            Outcome outcome = console.finish();

            assertThat(outcome.out()).contains("..leaf-01-01").doesNotContain("\u001b");
            assertThat(outcome.err()).isEqualTo("warning\n");
        }
    }

    private Child open() {
        ProcessBuilder call = madrigal.command();
        call.environment().put("LAUNCHER", call.command().get(0));
        call.environment().put("TERM", "xterm");
        Child console =
                new Child(call.command("script", "--quiet", "--return", "--command", "\"$LAUNCHER\"", "/dev/null"));
        console.awaitOutput("> ");
        return console;
    }

    /** Returns at the first prompt that is not before the answer. */
    private static void enter(Child console, String keys, String answer) {
        int start = console.out().length();
        console.type(keys);
        console.awaitThat("printing " + answer, () -> {
            int found = console.out().indexOf(answer, start);
            return found >= 0 && console.out().indexOf("> ", found) >= 0;
        });
    }

    private void sleep(Child console) {
        console.type("sleep 3600\r");
        console.awaitThat("sleeping", this::isSleeping);
    }

    private boolean isSleeping() {
        return madrigal.output("shell:threads").contains("Posix.sleep");
    }
}
