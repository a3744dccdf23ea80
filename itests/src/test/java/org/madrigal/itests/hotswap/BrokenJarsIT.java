package org.madrigal.itests.hotswap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** What an operator sees and can do when a jar in deploy/ is broken. The tests share one instance, and run in order. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BrokenJarsIT {
    private static final Path RELEASE_0_1 = Folders.CHECKOUT.resolve("itests/src/test/resources/release-0.1");
    private static final String ASK_COUNTER = "mad:get --text 1 0x37/0x02cafe 0x10";
    private static final String ASK_GREETER = "mad:get --text 1 0x33/0x02cafe 0x10";

    private static Madrigal madrigal;
    private static LoadedCounter counter;

    @BeforeAll
    static void start() throws IOException {
        madrigal = Madrigal.inNewHome().startWithHttp("sim:fat-tree?k=4");
        counter = new LoadedCounter(madrigal, madrigal.url("/"));
    }

    @AfterAll
    static void stop() {
        madrigal.close();
    }

    @Order(1)
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "GOOD")
    void theJarAndTheCauseAreNamedEverywhere(CountingJar broken) throws IOException {
        counter.swap(broken);

        assertThat(List.of(
                        madrigal.output("mad:agents"),
                        madrigal.run("status").successfulOutput(),
                        Http.get(madrigal.url("/metrics")).body()))
                .allSatisfy(text -> assertThat(text).contains(LoadedCounter.FILE, broken.cause));
        assertThat(madrigal.output(ASK_COUNTER)).matches("(?s)\\d+ 1\\s.*");
    }

    @Order(2)
    @Test
    void rollbacksGoBackThroughTheKeptVersionsAndNoFurther() throws IOException {
        List<Integer> builds = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            builds.add(0, counter.swap(CountingJar.GOOD));
        }

        for (int kept : builds.subList(1, 5)) {
            assertThat(madrigal.output("mad:rollback counter")).startsWith("Rolled counter.jar back");
            counter.awaitServing(kept);
        }

        assertThat(madrigal.exec("mad:rollback counter").failureLine()).contains("no earlier version of it is kept");
        assertThat(madrigal.exec("mad:rollback nobody").failureLine()).contains("no jar in deploy/", "nobody");
        assertThat(madrigal.output("mad:agents")).contains("it was rolled back");
    }

    @Order(3)
    @Test
    void aRedirectHandlerOutlivesItsBrokenSuccessors() throws IOException {
        madrigal.deploy(CountingJar.GOOD.handler(1), "mover.jar");
        await().atMost(Child.PATIENCE).until(() -> madrigal.output("mad:agents").contains("org.example.mover"));

        for (CountingJar broken : EnumSet.range(CountingJar.HALF_COPIED, CountingJar.ROUTES)) {
            madrigal.deploy(broken.handler(2), "mover.jar");
            counter.awaitProblems(text -> text.contains("mover.jar") && text.contains(broken.cause));
            assertThat(madrigal.output("mad:agents").lines())
                    .filteredOn(line -> line.contains("org.example.mover/"))
                    .anyMatch(line -> line.contains("serving"));
        }
        madrigal.deploy(CountingJar.GOOD.handler(3), "mover.jar");
        counter.awaitProblems(text -> !text.contains("mover.jar"));

        assertThat(madrigal.output("mad:redirects")).contains("0x37");
    }

    @Order(4)
    @Test
    void aBrokenBundleUpdateIsUndone() throws IOException {
        int good = counter.swap(CountingJar.GOOD);

        for (CountingJar broken : EnumSet.range(CountingJar.UNRESOLVED, CountingJar.TAKE_OVER)) {
            madrigal.exec("bundle:update --raw org.example.counter "
                    + broken.agent(99).toUri());
            counter.awaitProblems(text -> text.contains(broken.cause) && text.contains("was put back"));
            assertThat(madrigal.output(ASK_COUNTER)).matches("(?s)\\d+ " + good + "\\s.*");
        }
    }

    @Order(5)
    @Test
    void noneOfThatLostARequestOrRanASetTwice() throws IOException {
        assertThat(counter.stopAndCheck().getProperty("gets")).isNotEqualTo("0");
    }

    @Order(6)
    @Test
    void anAgentOfTheFirstReleaseKeepsItsStateThroughBrokenJars() throws IOException {
        madrigal.deploy(RELEASE_0_1.resolve("greeter.jar"), "greeter.jar");
        await().atMost(Child.PATIENCE).until(() -> madrigal.output("mad:agents").contains("greeter/1.0.0"));
        assertThat(madrigal.output(ASK_GREETER)).startsWith("Greeting 1 from greeter 1.0.0");

        madrigal.deploy(CountingJar.halfOf(RELEASE_0_1.resolve("greeter-v2.jar")), "greeter.jar");
        counter.awaitProblems(text -> text.contains("greeter.jar"));
        assertThat(madrigal.output(ASK_GREETER)).startsWith("Greeting 2 from greeter 1.0.0");

        madrigal.deploy(RELEASE_0_1.resolve("greeter-v2.jar"), "greeter.jar");
        counter.awaitProblems(text -> !text.contains("greeter.jar"));
        assertThat(madrigal.output(ASK_GREETER)).startsWith("Greeting 3 from greeter 2.0.0");
    }

    @Order(7)
    @Test
    void afterAKillTheLastGoodVersionServesAndTheJarIsStillRefused() throws IOException {
        madrigal.deploy(CountingJar.GOOD.agent(200), LoadedCounter.FILE);
        await().atMost(Child.PATIENCE).until(() -> madrigal.output(ASK_COUNTER).contains(" 200"));
        madrigal.deploy(CountingJar.TAKE_OVER.agent(201), LoadedCounter.FILE);
        counter.awaitProblems(text -> text.contains("build 201"));
        ProcessHandle instance = madrigal.process();
        instance.destroyForcibly();
        instance.onExit().join();
        madrigal.deploy(CountingJar.halfOf(RELEASE_0_1.resolve("greeter.jar")), "greeter.jar");

        Outcome start = madrigal.run("start", "--port", "sim:fat-tree?k=4");

        assertThat(start.out() + start.err()).contains("counter.jar was refused", "greeter.jar was refused");
        assertThat(madrigal.output(ASK_COUNTER, ASK_GREETER)).contains("0 200", "from greeter 2.0.0");
    }
}
