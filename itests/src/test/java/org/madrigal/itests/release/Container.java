package org.madrigal.itests.release;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/** A throw-away copy of this Debian machine, with a systemd and users of its own, no network and no devices. */
final class Container implements AutoCloseable {
    /** Where the container has the package of this build. */
    static final String PACKAGE = "/packages/madrigal.deb";

    private static final Path BOOT = Folders.CHECKOUT.resolve("itests/src/test/resources/container/boot");

    private final Path folder = Folders.scratch("container");
    private final Child boot;
    private final String initPid;

    /** Boots with these Debian packages installed besides the machine's. */
    Container(String... packages) {
        assumeTrue(Files.exists(Path.of("/etc/debian_version")), "Installing the package needs a Debian machine");
        assumeTrue(
                Child.run(inFolder("sh", "-c", "unshare --mount --pid --fork true && findmnt -t cgroup2 -O rw"))
                                .status()
                        == 0,
                "A container needs root, and a cgroup2 file system that can be written");
        ProcessBuilder builder = inFolder("sh", BOOT.toString(), builtPackage().toString());
        builder.environment().put("MORE_PACKAGES", String.join(" ", packages));
        boot = new Child(builder);
        boot.awaitOutput("\n");
        initPid = boot.out().strip().substring("init ".length());
        await("systemctl is-active multi-user.target");
    }

    /** Runs a shell script as the container's root. It ends at the first command that fails. */
    Outcome run(String script) {
        ProcessBuilder builder = inFolder("nsenter", "--target", initPid, "--all", "--root", "--wd");
        builder.command()
                .addAll(List.of(
                        "env",
                        "--ignore-environment",
                        "PATH=/usr/sbin:/usr/bin",
                        "HOME=/root",
                        "LANG=C.UTF-8",
                        "DEBIAN_FRONTEND=noninteractive",
                        "bash",
                        "-ec",
                        script));
        return Child.run(builder);
    }

    /** The output of a script that must succeed, without the blanks around it. */
    String output(String script) {
        return run(script).successfulOutput().strip();
    }

    /** Copies a file of this machine to an absolute path in the container. */
    void copyIn(Path file, String target) throws IOException {
        Files.copy(file, Path.of("/proc", initPid, "root", target));
    }

    /** Waits until a script succeeds. */
    void await(String script) {
        boot.awaitThat(script, () -> run(script + " || { sleep 0.2; false; }").status() == 0);
    }

    /** Leaves the journal and the instance's logs in the scratch folder, and ends every process of the container. */
    @Override
    public void close() {
        try {
            run("journalctl --no-pager; tail -n +1 /var/lib/madrigal/log/karaf.*");
        } finally {
            boot.finish();
        }
    }

    private ProcessBuilder inFolder(String... command) {
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    private static Path builtPackage() {
        String architecture = Child.run(new ProcessBuilder("dpkg", "--print-architecture")
                        .directory(Folders.scratch("dpkg").toFile()))
                .successfulOutput()
                .strip();
        return Folders.CHECKOUT.resolve(
                "debian/target/madrigal_%s_%s.deb".formatted(System.getProperty("madrigal.version"), architecture));
    }
}
