package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

class RemoteLoginIT {
    private static final String PLATFORM = "service:list org.madrigal.api.status.Platform | grep service.id";

    private static DebianPackages openSsh;
    private static Madrigal madrigal;
    private static String platformBeforeSsh;
    private static String address;

    @BeforeAll
    static void switchOnSshForAViewer() throws IOException {
        madrigal = Madrigal.inNewHome();
        openSsh = DebianPackages.fetch("openssh-client");
        Path folder = madrigal.folder();
        Child.run(openSsh.command(folder, "ssh-keygen", "-t", "rsa", "-N", "", "-f", "key"))
                .successfulOutput();
        String key = Files.readString(folder.resolve("key.pub")).split(" ")[1];
        madrigal.configure("keys.properties", "watcher = " + key + ",viewer,ssh\n");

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
    void aViewerCanLookButNotTouch() {
        assertThat(ssh("watcher", "bundle:list").successfulOutput()).contains("Madrigal :: Core");

        for (String line : List.of("bundle:stop org.madrigal.core", "$.context bundles", "echo x > written.txt")) {
            assertThat(ssh("watcher", line).out()).as(line).contains("Command not found");
        }
        assertThat(madrigal.home().resolve("written.txt")).doesNotExist();
    }

    @Test
    void karafHidesTheFaultCommandsFromAViewer() {
        for (String line : List.of("sim:fault", "sim:link host-00002 1", "sim:counter host-00002 1")) {
            assertThat(madrigal.output(line)).as(line).isNotEmpty();
            assertThat(ssh("watcher", line).out()).as(line).contains("Command not found");
        }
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
            ibnetdiscover --cache written.cache | writing a file needs the admin role
            """)
    void aViewerCannotChangeTheFabric(String line, String refusal) {
        Outcome outcome = ssh("watcher", line);

        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.out()).contains(refusal);
    }

    private static Outcome ssh(String user, String line) {
        String port = address.substring(address.lastIndexOf(':') + 1);
        ProcessBuilder call = openSsh.command(madrigal.folder(), "ssh", "-F", "none", "-i", "key", "-p", port);
        call.command().addAll(List.of("-oBatchMode=yes", "-oIdentitiesOnly=yes", "-oIdentityAgent=none"));
        call.command().addAll(List.of("-oStrictHostKeyChecking=accept-new", "-oUserKnownHostsFile=known_hosts"));
        call.command().addAll(List.of(user + "@127.0.0.1", line));
        return Child.run(call);
    }
}
