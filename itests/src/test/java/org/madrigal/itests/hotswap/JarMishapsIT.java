package org.madrigal.itests.hotswap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;
import org.osgi.framework.Constants;

/** Ways to a broken jar other than overwriting a good one: other names, libraries, a stopped core and a damaged store. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class JarMishapsIT {
    private static final String ASK = "mad:get --text 1 0x37/0x02cafe 0x10";

    private static Madrigal madrigal;
    private static LoadedCounter counter;
    private static Path deploy;

    @BeforeAll
    static void start() throws IOException {
        madrigal = Madrigal.inNewHome();
        madrigal.configure("org.madrigal.deployer.cfg", "startSeconds = 3\n");
        madrigal.startWithHttp("sim:fat-tree?k=4");
        counter = new LoadedCounter(madrigal, madrigal.url("/"));
        deploy = madrigal.home().resolve("deploy");
    }

    @AfterAll
    static void stop() {
        madrigal.close();
    }

    @Order(1)
    @Test
    void aJarThatIsReplacedUnderAnotherNameIsUpgradedAndKeepsItsVersions() throws IOException {
        madrigal.deploy(CountingJar.TAKE_OVER.agent(50, Map.of(Constants.BUNDLE_VERSION, "2.0.0")), "counter-2.jar");
        await().atMost(Child.PATIENCE).until(() -> madrigal.output("mad:agents").contains("org.example.counter/2.0.0"));
        Files.delete(deploy.resolve(LoadedCounter.FILE));
        counter.awaitProblems(text -> text.contains("counter-2.jar") && text.contains("the last good version is"));
        assertThat(counter.serving()).isOne();

        Files.delete(deploy.resolve("counter-2.jar"));
        madrigal.deploy(CountingJar.GOOD.agent(51), "counter-3.jar");
        counter.awaitServing(51);
        Files.move(deploy.resolve("counter-3.jar"), deploy.resolve(LoadedCounter.FILE));

        await().atMost(Child.PATIENCE)
                .until(() -> madrigal.exec("mad:rollback counter.jar").status() == 0);
        counter.awaitServing(1);
    }

    @Order(2)
    @Test
    void aLibraryThatBreaksItsImporterIsTakenBack() throws IOException {
        madrigal.deploy(library("1.0.0", "good"), "library.jar");
        madrigal.deploy(CountingJar.GOOD.agent(60, importingTheLibrary()), LoadedCounter.FILE);
        counter.awaitServing(60);

        madrigal.deploy(library("1.1.0", "ROUTES"), "library.jar");

        assertThat(counter.awaitProblems(text -> text.contains("library.jar")))
                .contains("it breaks org.example.counter/1.0.0", "the last good version is org.example.library/1.0.0");
        assertThat(madrigal.output(ASK)).contains(" 60");
    }

    @Order(3)
    @Test
    void aRefusedJarThatHangsDoesNotStopTheGoodVersionWhenTheirLibraryChanges() throws IOException {
        Map<String, String> hanging = new HashMap<>(importingTheLibrary());
        hanging.put(CountingAgent.FAULT, CountingAgent.HANG);
        madrigal.deploy(CountingJar.GOOD.agent(61, hanging), LoadedCounter.FILE);
        counter.awaitProblems(text -> text.contains("did not return"));

        madrigal.deploy(library("1.2.0", "good"), "library.jar");

        counter.awaitProblems(text -> !text.contains("library.jar"));
        assertThat(counter.serving()).isEqualTo(60);
        madrigal.output("system:property " + CountingAgent.HANG + " over");
    }

    @Order(4)
    @Test
    void aRollbackAfterABundleUpdateGoesToTheVersionThatWasUpdated() throws IOException {
        counter.swap(CountingJar.GOOD);
        int deployed = counter.swap(CountingJar.GOOD);
        await().atMost(Child.PATIENCE)
                .until(() ->
                        madrigal.output("bundle:list -s -t 0 --no-format").split("org.example.counter").length == 2);
        madrigal.output("bundle:update --raw org.example.counter "
                + CountingJar.GOOD.agent(70).toUri());
        counter.awaitServing(70);

        madrigal.output("mad:rollback counter");

        counter.awaitServing(deployed);
        counter.stopAndCheck();
    }

    @Order(5)
    @Test
    void anUpgradeWaitsForTheCore() throws IOException {
        madrigal.output("bundle:stop org.madrigal.core");
        madrigal.deploy(CountingJar.ROUTES.agent(80), LoadedCounter.FILE);
        awaitStatus("the core is not running");

        madrigal.output("bundle:start org.madrigal.core");

        awaitStatus("planted in build 80; the last good version is");
        assertThat(madrigal.output(ASK)).doesNotContain(" 80");
    }

    @Order(6)
    @Test
    void theKeptVersionsOutliveTheirDamagedHistory() throws IOException {
        String serving = madrigal.output(ASK).split(" ")[1];
        madrigal.run("stop").successfulOutput();
        Files.writeString(madrigal.home().resolve("data/deployer/counter.jar/history"), "");

        madrigal.start("sim:fat-tree?k=4");

        assertThat(madrigal.output(ASK).split(" ")[1]).isEqualTo(serving);
    }

    @Order(7)
    @Test
    void theStatusNamesAnAgentThatIsBrokenOrUninstalled() throws IOException {
        Files.delete(deploy.resolve(LoadedCounter.FILE));
        await().atMost(Child.PATIENCE)
                .until(() -> !madrigal.output("mad:agents").contains("counter"));
        madrigal.deploy(CountingJar.GOOD.agent(90), LoadedCounter.FILE);
        await().atMost(Child.PATIENCE).until(() -> madrigal.output("mad:agents").contains("org.example.counter/"));

        madrigal.configure("counter.cfg", "madrigal.ports = (node.type=\n");
        awaitStatus("agent counter: bad port filter");

        madrigal.output("bundle:uninstall org.example.counter");
        awaitStatus("its bundle was uninstalled");
    }

    private static void awaitStatus(String text) {
        await().atMost(Child.PATIENCE).until(() -> madrigal.run("status").out(), status -> status.contains(text));
    }

    private static Map<String, String> importingTheLibrary() {
        return Map.of(Constants.IMPORT_PACKAGE, "org.madrigal.api.agent,org.example.library");
    }

    /** A bundle whose one exported file tells its importers where to fail. */
    private static Path library(String version, String fault) throws IOException {
        Map<String, String> headers = Map.of(
                Constants.BUNDLE_SYMBOLICNAME,
                "org.example.library",
                Constants.BUNDLE_VERSION,
                version,
                Constants.EXPORT_PACKAGE,
                "org.example.library;version=" + version);
        return TestBundle.of(
                CountingLoad.class,
                headers,
                Map.of(CountingAgent.LIBRARY_FAULT, fault.getBytes(StandardCharsets.UTF_8)));
    }
}
