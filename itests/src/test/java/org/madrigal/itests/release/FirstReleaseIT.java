package org.madrigal.itests.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Kills;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** This release on a home and agent jars that release 0.1 made. The script make-home beside them says what they hold. */
class FirstReleaseIT {
    static final Path INPUTS = Folders.CHECKOUT.resolve("itests/src/test/resources/release-0.1");
    private static final String ASK_GREETER = "mad:get --text 1 0x33/0x02cafe 0x10";
    private static final ObjectMapper JSON = new ObjectMapper();

    private static Madrigal madrigal;
    private static Path before;

    @BeforeAll
    static void startOnTheOldHomeAfterUpgradesThatWereKilledWhileACableIsStillDown() throws IOException {
        madrigal = Madrigal.inNewHome();
        before = madrigal.folder().resolve("before");
        unpackHome(before);
        unpackHome(madrigal.home());
        Kills.atEachStageOfTheStart(madrigal);
        madrigal.start().output("sim:link leaf-01-01 3 down", "fabric:sweep");
    }

    @AfterAll
    static void stop() {
        madrigal.close();
    }

    @Test
    void editedSettingsAreUntouchedAndInForce() throws IOException {
        for (String name : List.of(
                "org.madrigal.port-lab.cfg",
                "org.madrigal.monitor.cfg",
                "org.madrigal.http.cfg",
                "system.properties")) {
            assertThat(madrigal.home().resolve("etc/" + name)).hasSameBinaryContentAs(before.resolve("etc/" + name));
        }
        assertThat(json("mad:ports").findValuesAsText("uri")).containsExactly("sim:fat-tree?k=4");
        assertThat(madrigal.output("system:property site.name").strip()).isEqualTo("lab");
        assertThat(madrigal.output("config:property-get -p org.madrigal.monitor errors")
                        .strip())
                .isEqualTo("25");
    }

    @Test
    void aTotalThatTheFabricHasForgottenIsKept() throws IOException {
        assertThat(json("fabric:top leaf-01-01"))
                .filteredOn(row -> row.at("/port/port").asInt() == 1)
                .extracting(row -> row.at("/totals/SymbolErrorCounter").asLong())
                .containsExactly(4321L);
    }

    @Test
    void everyEventIsKeptWithAllItsFields() throws IOException {
        JsonNode old = JSON.readTree(INPUTS.resolve("events.json").toFile());

        // Later releases may add keys, and the sweep adds events.
        assertHolds(json("fabric:events -n 0"), old, "");
    }

    /** A cable that was never seen linked is no finding, so only the stored fabric can tell of this one. */
    @Test
    void aCableThatWentDownBeforeTheUpgradeIsStillMissed() {
        assertThat(madrigal.exec("fabric:health").out().lines())
                .filteredOn(line -> line.contains("link-down"))
                .singleElement()
                .asString()
                .contains("leaf-01-01", "spine-01-01");
    }

    @Test
    void thePlanAndTheTopologyCacheHaveEveryNodeAndCable() throws IOException {
        List<String> old = records(Files.readString(INPUTS.resolve("plan.topo")));

        assertThat(old).hasSize(36);
        assertThat(records(madrigal.output("fabric:plan export"))).containsExactlyInAnyOrderElementsOf(old);
        assertThat(records(madrigal.output("ibnetdiscover --load-cache 'its home/lab.cache'")))
                .containsExactlyInAnyOrderElementsOf(old);
    }

    @Test
    void theDeployedAgentAnswersAndHandsItsStateToItsSecondVersion() throws IOException {
        assertThat(awaitGreetingFrom("1.0.0")).contains("Greeting 1 ");

        madrigal.deploy(INPUTS.resolve("greeter-v2.jar"), "greeter.jar");

        assertThat(awaitGreetingFrom("2.0.0")).doesNotContain("Greeting 1 ");
    }

    private static void unpackHome(Path home) throws IOException {
        Files.createDirectories(home);
        String archive = INPUTS.resolve("home.tar.gz").toString();
        Child.run(new ProcessBuilder("tar", "--no-same-owner", "-xzf", archive, "-C", home.toString())
                        .directory(madrigal.folder().toFile()))
                .successfulOutput();
        Path monitor = home.resolve("etc/org.madrigal.monitor.cfg");
        String url = "file:" + madrigal.home().toUri().getRawPath().replaceFirst("/?$", "/");
        Files.writeString(monitor, Files.readString(monitor).replace("@HOME@", url));
    }

    private static void assertHolds(JsonNode now, JsonNode old, String pointer) {
        if (old.isObject()) {
            old.fieldNames().forEachRemaining(key -> assertHolds(now.path(key), old.get(key), pointer + "/" + key));
        } else if (old.isArray()) {
            for (int i = 0; i < old.size(); i++) {
                assertHolds(now.path(i), old.get(i), pointer + "/" + i);
            }
        } else {
            assertThat((Object) now).as(pointer).isEqualTo(old);
        }
    }

    /** A dump's nodes, each with its cables. */
    private static List<String> records(String dump) {
        return Stream.of(dump.split("\n\n"))
                .map(String::strip)
                .filter(record -> record.startsWith("vendid="))
                .toList();
    }

    private static String awaitGreetingFrom(String version) {
        return await().atMost(Child.PATIENCE)
                .until(
                        () -> madrigal.exec(ASK_GREETER),
                        (Outcome answer) -> answer.out().contains("from greeter " + version))
                .out();
    }

    private static JsonNode json(String command) throws IOException {
        return JSON.readTree(madrigal.output(command + " --json"));
    }
}
