package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** Commands as a shell script gives them. */
class CommandIT {
    private static final Path DIAGS = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/bin/diags");

    private final Madrigal madrigal = Madrigal.shared();

    @Test
    void theVersionNeedsNoHome() {
        try (Madrigal unused = Madrigal.inNewHome()) {
            assertThat(unused.run("--version"))
                    .isEqualTo(new Outcome(0, "madrigal " + System.getProperty("madrigal.version") + "\n", ""));
            assertThat(unused.home()).doesNotExist();
        }
    }

    @Test
    void aCommandGetsTheShellsWordsAsTheyAre() {
        assertThat(madrigal.run("perfquery", "7", "1").successfulOutput()).startsWith("# Port counters: Lid 7 port 1");
        assertThat(madrigal.run("echo", "a  b", "", "$x", "|", "\"", "(ibstat)", "007", ">", "file"))
                .isEqualTo(new Outcome(0, "a  b  $x | \" (ibstat) 007 > file\n", ""));
        assertThat(madrigal.run("strat").failureLine()).contains("unknown command strat");
    }

    @Test
    void aCommandsStandardErrorReachesTheCallersEvenIfItSucceeds() {
        assertThat(madrigal.exec("echo out", "echo warning >&2")).isEqualTo(new Outcome(0, "out\n", "warning\n"));
    }

    @ParameterizedTest
    @CsvSource({"perfquery 7 1", "perfquery leaf-01-01", "smpquery nodeinfo 7", "ibstat -l"})
    void execRefusesAnUnquotedCommandBeforeAnythingRuns(String line) {
        Outcome outcome = madrigal.exec(line.split(" "));

        assertThat(outcome.failureLine()).contains("madrigal exec '" + line + "'", "madrigal " + line);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void execStillRunsSeveralBareCommands() {
        assertThat(madrigal.output("ibstat", "sminfo")).contains("Port GUID", "sminfo:");
    }

    @Test
    void headTailAndGrepTakeTheirEverydayArguments() {
        List<String> all = madrigal.output("ibswitches").lines().toList();

        assertThat(madrigal.output("ibswitches | head -2").lines()).containsExactlyElementsOf(all.subList(0, 2));
        assertThat(madrigal.output("ibswitches | tail -2").lines())
                .containsExactlyElementsOf(all.subList(all.size() - 2, all.size()));
        assertThat(madrigal.output("ibswitches | grep 'leaf-01-01|spine-01-01'"))
                .hasLineCount(2);
    }

    @ParameterizedTest
    @CsvSource({
        "tail no-such-file, No such file",
        "ibswitches | head -n, -n needs a value",
        "ibswitches | grep -c leaf, wc -l",
        "ibswitches | less, needs the terminal"
    })
    void whatTheyCannotDoIsSaidInWords(String line, String cause) {
        assertThat(madrigal.exec(line).failureLine()).contains(cause).doesNotContain("Exception");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() {
        ProcessBuilder call = madrigal.command("ibswitches");
        call.command().addAll(0, List.of("sh", "-c", "\"$@\" > /dev/full", "sh"));

        assertThat(Child.run(call).failureLine()).contains("cannot write the output");
    }

    @Test
    void diagsHasAnEntryForEachIbCommand() {
        assertThat(madrigal.output("help").lines())
                .filteredOn(line -> line.startsWith("ib:"))
                .map(line -> line.replaceFirst("ib:(\\S+).*", "$1"))
                .containsExactlyInAnyOrder(DIAGS.toFile().list());
    }

    @Test
    void aScriptWithDiagsOnItsPathGetsTheInstancesAnswer() {
        assertThat(runScript(madrigal, "smpquery nodedesc 4").successfulOutput())
                .endsWith("..leaf-01-01\n");
    }

    @Test
    void withNoInstanceAScriptGetsNoAnswerFromTheDemoFabric() {
        try (Madrigal stopped = Madrigal.inNewHome()) {
            for (Outcome outcome : List.of(runScript(stopped, "ibswitches"), stopped.run("ibswitches"))) {
                assertThat(outcome.failureLine()).contains("no instance is running");
                assertThat(outcome.out()).isEmpty();
            }
        }
    }

    private static Outcome runScript(Madrigal instance, String script) {
        ProcessBuilder call = instance.command().command("sh", "-c", script);
        call.environment().merge("PATH", DIAGS.toString(), (path, diags) -> diags + File.pathSeparator + path);
        return Child.run(call);
    }
}
