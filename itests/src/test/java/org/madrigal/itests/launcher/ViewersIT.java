package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** One instance and four users: its owner, root, a member of the viewer group and a stranger. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ViewersIT {
    private static final int OWNER = 64_001;
    private static final String GROUP = "64100";
    private static final String SET_GROUP = "config:property-set -p org.madrigal.launcher viewerGroup ";

    @TempDir
    static Path folder;

    private static Madrigal owner;
    private static Madrigal root;
    private static Madrigal viewer;
    private static Madrigal stranger;

    @BeforeAll
    static void startAndLetTheGroupIn() throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "Only root can act as other users");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        String launcher = Archive.unpack(folder.resolve("release"))
                .resolve("bin/madrigal")
                .toString();
        root = new Madrigal(List.of(launcher), folder);
        viewer = user(64_002, "--groups=" + GROUP, launcher);
        stranger = user(64_003, "--clear-groups", launcher);
        owner = user(OWNER, "--groups=" + GROUP, launcher).start("sim:fat-tree?k=4");

        assertThat(viewer.run("ibstat").failureLine()).contains("viewerGroup");
        letTheGroupIn();
    }

    @AfterAll
    static void stop() {
        if (owner != null) {
            List.of(owner, root, viewer, stranger).forEach(Madrigal::close);
        }
    }

    @Test
    void aViewerReadsTheFabricAndTheStatus() {
        assertThat(viewer.run("ibswitches").successfulOutput()).contains("leaf-01-01");
        assertThat(viewer.run("status").successfulOutput()).contains("is open");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibportstate leaf-01-01 3 disable",
                "perfquery -R leaf-01-01 1",
                "sim:link leaf-01-01 3 down",
                "bundle:stop org.madrigal.core",
                SET_GROUP + "0",
                "ibnetdiscover --cache written",
                "echo text > written",
                "head 'its home/layout'",
                "$.context bundles"
            })
    void aViewerChangesNothingAndNamesNoFile(String line) {
        Outcome outcome = viewer.exec(line);

        assertThat(outcome.failureLine()).containsAnyOf("viewer role", "admin role");
        assertThat(outcome.out()).isEmpty();
        assertThat(folder.resolve("written")).doesNotExist();
    }

    @Test
    void aViewersConsoleIsAViewersToo() {
        try (Child console = new Child(viewer.command())) {
            console.type("smpquery nodedesc leaf-01-01\necho text > written\n");

            assertThat(console.finish().out()).contains("..leaf-01-01");
            assertThat(folder.resolve("written")).doesNotExist();
        }
    }

    @Test
    void aViewerNeitherStopsTheInstanceNorReadsItsSettings() {
        assertThat(viewer.run("stop").failureLine()).contains("only root or the owner");

        ProcessBuilder cat = viewer.command();
        cat.command().set(cat.command().size() - 1, "cat");
        cat.command().add(owner.home().resolve("etc/users.properties").toString());
        cat.environment().put("LC_ALL", "C");
        assertThat(Child.run(cat).failureLine()).contains("Permission denied");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ibstat", "stop", "start"})
    void aStrangerIsToldWhoseHomeItIs(String command) {
        assertThat(stranger.run(command).failureLine())
                .contains("belongs to the user " + OWNER)
                .doesNotContain("Exception");
    }

    @Test
    void aStrangerIsNotToldThatItIsStopped() {
        assertThat(stranger.run("status").status()).isEqualTo(4);
    }

    @Test
    void aFolderThatWasOpenedToAllLetsNobodyIn() throws IOException {
        Path viewers = owner.home().resolve("viewers");
        var permissions = Files.getPosixFilePermissions(viewers);
        Files.setPosixFilePermissions(viewers, PosixFilePermissions.fromString("rwxr-xr-x"));
        try {
            assertThat(viewer.run("ibstat").failureLine()).contains("permissions of " + viewers);
        } finally {
            Files.setPosixFilePermissions(viewers, permissions);
        }
    }

    @Test
    void aGroupThatDoesNotExistLetsNobodyInAndIsInTheStatus() {
        owner.output(SET_GROUP + "no-such-group");
        try {
            await().atMost(Child.PATIENCE)
                    .until(() -> owner.run("status").out().contains("there is no group \"no-such-group\""));

            assertThat(viewer.run("ibstat").failureLine()).contains("viewerGroup");
        } finally {
            letTheGroupIn();
        }
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void rootIsAdminAndLeavesNoFileOfItsOwnAndAViewerSeesTheStop() {
        root.output("sim:link leaf-01-01 3 down", "fabric:sweep");
        root.run("stop").successfulOutput();

        assertThat(root.run("start").failureLine()).contains("who alone can start");
        assertThat(Child.run(root.command().command("find", root.home().toString(), "!", "-uid", "" + OWNER))
                        .successfulOutput())
                .isEmpty();
        assertThat(viewer.run("status").status()).isEqualTo(3);
        assertThat(viewer.run("ibstat").failureLine()).contains("no instance is running");
    }

    private static void letTheGroupIn() {
        owner.output(SET_GROUP + GROUP);
        await().atMost(Child.PATIENCE).until(() -> viewer.run("status").status() == 0);
    }

    private static Madrigal user(int id, String groups, String launcher) {
        return new Madrigal(List.of("setpriv", "--reuid=" + id, "--regid=" + id, groups, launcher), folder);
    }
}
