package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

class RemoteLoginIT {
    private static final String PLATFORM = "service:list org.madrigal.api.status.Platform | grep service.id";

    private static Ssh client;
    private static Madrigal madrigal;
    private static String platformBeforeSsh;
    private static String address;

    @BeforeAll
    static void switchOnSshForAViewer() throws IOException {
        madrigal = Madrigal.inNewHome();
        client = new Ssh(madrigal.folder());
        madrigal.configure("keys.properties", client.keyLine("watcher", "viewer,ssh"));

        platformBeforeSsh = madrigal.start().output(PLATFORM);
        madrigal.output("config:property-set -p org.apache.karaf.shell sshPort 0", "feature:install ssh");
        address = await().atMost(Child.PATIENCE)
                .until(() -> Sockets.listening(madrigal.process()), addresses -> !addresses.isEmpty())
                .get(0);
    }

    @AfterAll
    static void stop() {
        madrigal.close();
    }

    @Test
    void itListensOnLoopbackAlone() {
        assertThat(address).contains("127.0.0.1");
    }

    @Test
    void installingAFeatureDoesNotRestartTheCore() {
        assertThat(madrigal.output(PLATFORM)).contains("service.id").isEqualTo(platformBeforeSsh);
    }

    @Test
    void thereIsNoDefaultUser() {
        assertThat(madrigal.home().resolve("etc/users.properties")).content().doesNotContainPattern("(?m)^\\w");
        assertThat(ssh("karaf", "echo in").err()).contains("Permission denied");
    }

    @Test
    void aViewerCanLookButNotTouchNorReadFilesOrSettings() throws IOException {
        Files.writeString(madrigal.home().resolve("private.txt"), "hunter2\n");
        List<String> refused = List.of(
                "bundle:stop org.madrigal.core",
                "$.context bundles",
                "echo x > written.txt",
                "sim:fault",
                "cat private.txt",
                "grep 2 private.txt",
                "head private.txt",
                "source private.txt",
                "echo < private.txt",
                "config:list",
                "service:list",
                "ibhosts private.txt");

        try (Child console = client.console(port(), "watcher")) {
            console.awaitOutput("> ");
            assertThat(console.out()).contains("Its fabric is simulated.").doesNotContain("Error");
            for (String line : refused) {
                assertThat(answer(console, line))
                        .as(line)
                        .containsPattern("Command not found|Insufficient credentials|needs the admin role");
            }
            assertThat(answer(console, "bundle:list")).contains("Madrigal :: Core");
            assertThat(answer(console, "mad:ports")).contains("open, simulated");
            assertThat(answer(console, "fabric:plan")).contains("No plan is saved");
            assertThat(answer(console, "help fabric:top")).contains("busiest ports");
            assertThat(console.out()).doesNotContain("hunter2");
        }
        assertThat(madrigal.home().resolve("written.txt")).doesNotExist();
        assertThat(madrigal.home().resolve("data/history")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            perfquery -x                        | PortXmitData
            ibportstate -D 0 1 query            | LinkState
            ibqueryerrors -c -D 0,1             | 1 nodes checked
            iblinkinfo -d                       | Down
            sminfo -t 100 4000                  | Get(SMInfo) to LID 4000
            """)
    void aViewerCanReadTheFabric(String line, String shown) {
        assertThat(ssh("watcher", line).out()).contains(shown);
    }

    /** Karaf's ACL refuses the usual spellings, and the command itself any that the ACL misses. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            perfquery -xr                       | Insufficient credentials
            ibqueryerrors --clear-counts        | Insufficient credentials
            ibportstate -D 0,1 2 disable        | Insufficient credentials
            ibportstate -D 0,1 2 width 1        | Insufficient credentials
            sminfo -D -p 3 0,1 1                | Insufficient credentials
            ibqueryerrors -Lk                   | clearing counters needs the admin role
            """)
    void aViewerCannotChangeTheFabric(String line, String refusal) {
        Outcome outcome = ssh("watcher", line);

        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.out()).contains(refusal);
    }

    /** What a console shows from a line up to its next prompt. */
    private static String answer(Child console, String line) {
        int start = console.out().length();
        console.type(line + "\n");
        console.awaitThat(
                "answering " + line, () -> console.out().substring(start).matches("(?s).*\n.*madrigal.*> .*"));
        return console.out().substring(start);
    }

    private static Outcome ssh(String user, String line) {
        return client.run(port(), user, line);
    }

    private static int port() {
        return Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
    }
}
