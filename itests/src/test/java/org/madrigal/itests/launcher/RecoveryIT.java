package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Kills;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** The next start works, with nothing lost. FirstReleaseIT does the same to an upgrade from release 0.1. */
class RecoveryIT {
    private static final String PORT = "sim:fat-tree?k=4";

    @AutoClose
    private final Madrigal madrigal = Madrigal.inNewHome();

    @Test
    void afterKillsDuringTheFirstStartARestartAndAStop() throws IOException {
        Kills.atEachStageOfTheStart(madrigal);
        storeSettingAndPlan(madrigal.start(PORT));

        ProcessHandle instance = madrigal.process();
        try (Child stop = new Child(madrigal.command("stop"))) {
            stop.awaitThat(
                    "closing the socket", () -> Files.notExists(madrigal.home().resolve("data/control/socket")));
            instance.destroyForcibly();
            stop.finish().successfulOutput();
        }
        Kills.onceTheStartHasWritten(madrigal, "data/pid");

        assertStartsWithSettingAndPlan(madrigal);
    }

    @Tag("slow")
    @ParameterizedTest
    @FieldSource("org.madrigal.itests.support.Kills#STAGES")
    void afterOneKillDuringTheFirstStartAndOneDuringAnUpgrade(String stage) throws IOException {
        Kills.onceTheStartHasWritten(madrigal, stage);
        storeSettingAndPlan(madrigal.start(PORT));
        madrigal.run("stop").successfulOutput();

        Files.writeString(madrigal.home().resolve("data/cache.origin"), "an earlier build");
        Kills.onceTheStartHasWritten(madrigal, stage);

        assertStartsWithSettingAndPlan(madrigal);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("delays")
    void afterAKillSomeTimeIntoAStop(Duration delay) throws IOException, InterruptedException {
        storeSettingAndPlan(madrigal.start(PORT));

        ProcessHandle instance = madrigal.process();
        instance.destroy();
        Thread.sleep(delay.toMillis());
        instance.destroyForcibly();
        Kills.theInstance(madrigal);

        assertStartsWithSettingAndPlan(madrigal);
    }

    static List<Duration> delays() {
        return IntStream.of(0, 25, 50, 100, 200, 400)
                .mapToObj(Duration::ofMillis)
                .toList();
    }

    @Test
    void afterTheCoreWasLeftStoppedAndAfterItWasUninstalled() {
        storeSettingAndPlan(madrigal.start(PORT));
        madrigal.output("bundle:stop org.madrigal.core");
        assertThat(madrigal.run("status").successfulOutput()).contains("org.madrigal.core is not running");
        madrigal.run("stop").successfulOutput();
        assertThat(assertStartsWithSettingAndPlan(madrigal).err()).isEmpty();

        madrigal.output("bundle:uninstall org.madrigal.core");
        madrigal.run("stop").successfulOutput();
        assertThat(assertStartsWithSettingAndPlan(madrigal).err()).contains("was made afresh");
    }

    @Test
    void afterTheDiskWasFullAtTheFirstStartAndWhileRunning() throws IOException {
        assumeTrue(
                Child.run(madrigal.command().command("unshare", "--map-root-user", "--mount", "true"))
                                .status()
                        == 0,
                "A small disk needs a mount namespace");
        Path home = Files.createDirectory(madrigal.home());
        String mount = "mount -t tmpfs -o size=8m,mode=700 tmpfs \"$MADRIGAL_HOME\"; echo mounted; cat";
        try (Child namespace =
                new Child(madrigal.command().command("unshare", "--map-root-user", "--mount", "sh", "-ec", mount))) {
            namespace.awaitOutput("mounted");
            String launcher = madrigal.command().command().get(0);
            try (var inside = new Madrigal(inside(namespace, launcher), madrigal.folder());
                    var shell = new Madrigal(inside(namespace, "sh", "-c"), madrigal.folder())) {
                assertThat(inside.run("start").failureLine()).contains("the disk of " + home + " is full");

                shell.run("mount -o remount,size=96m \"$MADRIGAL_HOME\"").successfulOutput();
                storeSettingAndPlan(inside.start(PORT));

                assertThat(shell.run("cat /dev/zero > \"$MADRIGAL_HOME/filler\"")
                                .status())
                        .isNotZero();
                inside.exec("config:property-set -p org.madrigal.monitor history 100");
                inside.exec("sim:link leaf-01-01 3 down", "fabric:sweep", "fabric:plan save");
                assertThat(inside.output("ibswitches")).contains("leaf-01-01");
                inside.run("stop").successfulOutput();
                shell.run("cat /dev/zero >> \"$MADRIGAL_HOME/filler\"");
                assertThat(inside.run("start").failureLine()).contains(home.toString());

                shell.run("rm \"$MADRIGAL_HOME/filler\"").successfulOutput();
                assertStartsWithSettingAndPlan(inside);
            }
        }
    }

    private static List<String> inside(Child namespace, String... program) {
        List<String> command = new ArrayList<>(List.of(
                "nsenter",
                "--target=" + namespace.handle().pid(),
                "--user",
                "--preserve-credentials",
                "--mount",
                "--wd"));
        command.addAll(List.of(program));
        return command;
    }

    private static void storeSettingAndPlan(Madrigal instance) {
        instance.output("fabric:sweep", "fabric:plan save", "config:property-set -p org.madrigal.monitor errors 25");
    }

    private static Outcome assertStartsWithSettingAndPlan(Madrigal instance) {
        Outcome start = instance.run("start", "--port", PORT);
        start.successfulOutput();
        assertThat(instance.output("config:property-get -p org.madrigal.monitor errors", "fabric:plan export"))
                .startsWith("25\n")
                .contains("leaf-01-01");
        assertThat(instance.run("status").successfulOutput()).contains("Failed bundles: none");
        return start;
    }
}
