package org.madrigal.itests.hotswap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;
import org.madrigal.itests.support.TestBundle;

/** One instance and one opening of its port, through everything that an operator does to agents. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HotSwapIT {
    private static final Path EXAMPLES = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/examples");
    private static final Path FIRST = EXAMPLES.resolve("greeter.jar");
    private static final Path SECOND = EXAMPLES.resolve("greeter-v2.jar");
    private static final String GREETER = "org.madrigal.example.greeter";
    private static final String ASK = "mad:get --text 1 0x33/0x02cafe 0x10";
    private static final int UPDATES = 200;

    private static Madrigal madrigal;

    @BeforeAll
    static void start() {
        madrigal = Madrigal.inNewHome().start();
    }

    @AfterAll
    static void stop() {
        madrigal.close();
    }

    @AfterEach
    void thePortWasOpenedOnce() {
        assertThat(madrigal.output("mad:ports --json")).contains("\"state\" : \"open\"", "\"opens\" : 1,");
    }

    @Test
    @Order(1)
    void twoHundredUpdatesUnderLoadLoseNothingAnswerNothingTwiceAndLeaveNoClassLoader() throws Exception {
        madrigal.output("bundle:install -s " + FIRST.toUri());
        madrigal.output("bundle:install -s " + TestBundle.of(GreetingLoad.class).toUri());

        madrigal.output(IntStream.range(0, UPDATES)
                .mapToObj(update -> "bundle:update " + GREETER + " " + (update % 2 == 0 ? SECOND : FIRST).toUri())
                .toArray(String[]::new));
        madrigal.output("bundle:uninstall " + GreetingLoad.class.getName());

        // The greeter numbers its answers and hands the count on, so a gap is a loss and a repeat is a broken
        // hand-over.
        List<String> greetings = Files.readAllLines(madrigal.home().resolve("data/" + GreetingLoad.RESULTS));
        assertThat(greetings).hasSizeGreaterThan(UPDATES).allMatch(line -> line.startsWith("Greeting "));
        assertThat(greetings.stream()
                        .mapToInt(line -> Integer.parseInt(line.split(" ")[1]))
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.rangeClosed(1, greetings.size()).toArray());
        assertThat(greetings).anyMatch(line -> line.endsWith("1.0.0")).anyMatch(line -> line.endsWith("2.0.0"));
        assertThat(madrigal.output("mad:stats --json"))
                .containsPattern("\"requests-held\" : [1-9]")
                .doesNotContain("unmatched-response");

        jcmd("GC.run");
        assertThat(jcmd("VM.class_hierarchy", GREETER + ".Greeter").lines())
                .filteredOn(line -> line.contains(".Greeter/"))
                .hasSize(1);
        madrigal.output("bundle:uninstall " + GREETER);
    }

    @Test
    @Order(2)
    void aJarInDeployAnswersASecondVersionReplacesItAndRemovedTheClassAnswers000c() throws Exception {
        madrigal.deploy(FIRST, "greeter.jar");
        awaitAnswer("from greeter 1.0.0");
        assertThat(madrigal.output("mad:agents")).contains(GREETER + "/1.0.0");

        Path jar = madrigal.deploy(SECOND, "greeter.jar");
        await().atMost(Child.PATIENCE).until(() -> madrigal.output(ASK).contains("from greeter 2.0.0"));

        Files.delete(jar);
        awaitAnswer("status 0x000c");
        assertThat(madrigal.exec(ASK).err().lines())
                .containsExactly("madrigal: mad:get: Get(class 0x33/0x02cafe attribute 0x0010) to LID 1:"
                        + " status 0x000c (unsupported method and attribute)");
    }

    @Test
    @Order(3)
    void stoppingThePmaSilencesTheCountersOfEveryNodeUntilItIsStarted() {
        madrigal.output("bundle:stop org.madrigal.agent.pma");
        assertThat(madrigal.exec("perfquery -t 10000 1 1").err()).contains("status 0x000c");

        assertThat(madrigal.output("bundle:start org.madrigal.agent.pma", "perfquery 1 1"))
                .contains("PortXmitData");
    }

    @Test
    @Order(4)
    void everyAgentAndProtocolCanBeUpdated() {
        List<String> bundles = madrigal.output("bundle:list -s -t 0 --no-format")
                .lines()
                .flatMap(line -> Stream.of(line.strip().split("\\s+")))
                .filter(word -> word.matches("org\\.madrigal\\.(agent\\.\\w+|client\\.\\w+|smi|rmpp|redirect)"))
                .toList();
        assertThat(bundles).contains("org.madrigal.smi", "org.madrigal.rmpp", "org.madrigal.agent.sma");

        bundles.forEach(bundle -> madrigal.output("bundle:update " + bundle));

        assertThat(madrigal.output("smpquery -D nodeinfo 0,1")).contains("Switch");
    }

    private static void awaitAnswer(String text) {
        await().atMost(Child.PATIENCE).until(() -> {
            Outcome outcome = madrigal.exec(ASK);
            return (outcome.out() + outcome.err()).contains(text);
        });
    }

    private static String jcmd(String... command) throws IOException {
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                Long.toString(madrigal.process().pid()));
        builder.command().addAll(List.of(command));
        return Child.run(builder.directory(madrigal.folder().toFile())).successfulOutput();
    }
}
