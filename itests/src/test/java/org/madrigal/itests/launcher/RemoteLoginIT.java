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

    @Test
    void aViewerCanReadCountersButNotResetThem() {
        assertThat(ssh("watcher", "perfquery -x").successfulOutput()).contains("PortXmitData");

        Outcome reset = ssh("watcher", "perfquery -xr");
        assertThat(reset.status()).isNotZero();
        assertThat(reset.out())
                .contains("resetting counters needs the admin role")
                .doesNotContain("PortXmitData");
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
