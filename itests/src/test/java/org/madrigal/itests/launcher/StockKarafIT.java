package org.madrigal.itests.launcher;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Outcome;

/** The KAR, installed into Apache's own distribution as docs/karaf.md says. */
class StockKarafIT {
    private static final Path BUILT = Folders.CHECKOUT.resolve("karaf-assembly/target");
    private static final String KAR = "madrigal-" + System.getProperty("madrigal.version") + ".kar";

    private static StockKaraf karaf;
    private static List<String> offered;
    private static String rehearsals;
    private static String installationLog;

    @BeforeAll
    static void installTheKarAndOpenAPort() throws IOException {
        karaf = new StockKaraf();
        // Karaf has warnings of its own at boot.
        int booted = karaf.log().length();
        karaf.output("kar:install '" + BUILT.resolve(KAR).toUri() + "'");
        offered = found("(?m)^(madrigal\\S*).*Uninstalled", karaf.output("feature:list --no-format"));
        rehearsals = karaf.output(offered.stream()
                .map(feature -> "feature:install --simulate " + feature + "; echo resolved " + feature)
                .collect(joining("; ")));

        karaf.output("feature:install madrigal");
        put("etc/org.madrigal.port-lab.cfg", Files.writeString(karaf.resolve("port"), "uri = sim:fat-tree?k=4\n"));
        karaf.awaitOutput("mad:ports", "open, simulated");
        installationLog = karaf.log().substring(booted);
    }

    @AfterAll
    static void stop() {
        if (karaf != null) {
            karaf.close();
        }
    }

    /** The build's own verification of the features would pass if it found none. */
    @Test
    void everyDeclaredFeatureResolvesAloneAndOffline() throws IOException {
        List<String> declared = found(
                "<feature name=\"([^\"]+)\"(?![^>]*hidden)",
                Files.readString(Folders.CHECKOUT.resolve("features/src/main/feature/features.xml")));

        assertThat(declared).contains("madrigal", "madrigal-core").containsExactlyInAnyOrderElementsOf(offered);
        assertThat(found("resolved (madrigal\\S*)", rehearsals)).isEqualTo(offered);
    }

    @Test
    void everyBundleStartsAndTheLogHasNoErrors() {
        assertThat(karaf.output("bundle:list -s --no-format").lines())
                .filteredOn(line -> line.contains("org.madrigal") && !line.contains("org.madrigal.native"))
                .isNotEmpty()
                .allMatch(line -> line.contains("Active"));
        assertThat(installationLog).doesNotContain("| ERROR |", "| WARN  |");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ibnetdiscover    | host-00016
            perfquery -xr 1 1 | PortXmitData
            saquery 1        | NodeRecord
            sim:link host-00002 1 | host-00002
            """)
    void anAdminRunsTheCommands(String line, String shown) {
        assertThat(karaf.output(line)).contains(shown);
    }

    @Test
    void anAgentInDeployAnswersAndThePortStaysOpen() throws IOException {
        put("deploy/greeter.jar", Files.copy(BUILT.resolve("assembly/examples/greeter.jar"), karaf.resolve("agent")));
        karaf.awaitOutput("mad:agents", "greeter");

        assertThat(karaf.output("mad:get --text 1 0x33/0x02cafe 0x10")).contains("from greeter 1.0.0");
        assertThat(karaf.output("mad:ports --json")).contains("\"opens\" : 1,");
    }

    @Test
    void theMetricsAreServedOnLoopbackAlone() throws IOException {
        // The server starts anew when Karaf reads back the configuration file that it wrote.
        List<String> starts = found("Serving (http://\\S+)", karaf.log());
        URI server = URI.create(starts.get(starts.size() - 1));
        karaf.output("fabric:sweep");

        assertThat(Http.get(server.resolve("/metrics")).body()).contains("host-00016");
        assertThat(Sockets.listening(karaf.process()))
                .anyMatch(address -> address.endsWith(":" + server.getPort()))
                .allMatch(address -> address.contains("127.0.0.1"));
    }

    @Test
    void aViewerCanReadTheFabric() {
        assertThat(karaf.as("watcher", "perfquery -x").successfulOutput()).contains("PortXmitData");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            perfquery -xr                | Insufficient credentials
            ibportstate -D 0,1 2 disable | Insufficient credentials
            ibqueryerrors -Lk            | needs the admin role
            mad:get 1 0x33/0x02cafe 0x10 | needs the admin role
            sim:fault                    | Command not found
            $.context bundles            | Command not found
            echo x > written.txt         | Command not found
            tac written.txt              | Command not found
            shell:exec true              | Command not found
            """)
    void aViewerCanChangeNothing(String line, String refusal) {
        Outcome outcome = karaf.as("watcher", line);

        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.out()).contains(refusal);
    }

    /** In one step, so that Karaf never reads half a file. */
    private static void put(String name, Path file) throws IOException {
        Files.move(file, karaf.resolve(name), ATOMIC_MOVE);
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
