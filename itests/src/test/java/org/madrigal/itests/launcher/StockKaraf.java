package org.madrigal.itests.launcher;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/** Apache's own distribution, running offline on free loopback ports, with one admin and one viewer. */
final class StockKaraf implements AutoCloseable {
    private static final String ARCHIVE = "org/apache/karaf/apache-karaf/%1$s/apache-karaf-%1$s.tar.gz";

    private final Path folder = Folders.scratch("stock-karaf");
    private final Ssh ssh = new Ssh(folder);
    private final int sshPort;
    private final Child karaf;

    StockKaraf() throws IOException {
        Path archive =
                Path.of(System.getProperty("build.repository"), ARCHIVE.formatted(System.getProperty("karaf.version")));
        Child.run(command("tar", "xzf", archive.toString(), "--strip-components=1"))
                .successfulOutput();

        try (ServerSocket first = freePort();
                ServerSocket second = freePort();
                ServerSocket third = freePort()) {
            sshPort = first.getLocalPort();
            set("org.apache.karaf.shell.cfg", "sshPort", sshPort);
            set("org.apache.karaf.management.cfg", "rmiRegistryPort", second.getLocalPort());
            set("org.apache.karaf.management.cfg", "rmiServerPort", third.getLocalPort());
        }
        set("org.apache.karaf.shell.cfg", "sshHost", "127.0.0.1");
        // With neither Central nor the user's own repository, whatever the KAR lacks is missed.
        set("org.ops4j.pax.url.mvn.cfg", "org.ops4j.pax.url.mvn.repositories", "");
        set("org.ops4j.pax.url.mvn.cfg", "org.ops4j.pax.url.mvn.localRepository", "${karaf.data}/repository");
        set("org.ops4j.pax.url.mvn.cfg", "org.ops4j.pax.url.mvn.settings", "${karaf.etc}/settings.xml");
        Files.writeString(resolve("etc/settings.xml"), "<settings><offline>true</offline></settings>");
        Files.writeString(
                resolve("etc/keys.properties"),
                ssh.keyLine("ana", "admin,manager,viewer,ssh") + ssh.keyLine("watcher", "viewer,ssh"));

        ProcessBuilder call = command(resolve("bin/karaf").toString(), "server");
        call.environment().keySet().removeIf(name -> name.startsWith("KARAF_"));
        call.environment().put("KARAF_EXEC", "exec");
        call.environment().put("JAVA_HOME", System.getProperty("java.home"));
        call.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Dmadrigal.http.port=0");
        karaf = new Child(call);
        karaf.awaitThat(
                "the boot features", () -> Files.exists(resolve("data/log/karaf.log")) && log().contains("Done."));
        karaf.awaitThat("a login", () -> as("ana", "kar:list").status() == 0);
    }

    Path resolve(String name) {
        return folder.resolve(name);
    }

    /** The output of a console line that must succeed for the admin. */
    String output(String line) {
        Outcome outcome = as("ana", line);
        // Karaf's SSH server writes a command's failure to standard output.
        return new Outcome(outcome.status(), outcome.out(), outcome.out() + outcome.err()).successfulOutput();
    }

    Outcome as(String user, String line) {
        return ssh.run(sshPort, user, line);
    }

    /** Waits until a line prints the text, as after a file was put into etc/ or deploy/. */
    void awaitOutput(String line, String text) {
        karaf.awaitThat(line + " printing " + text, () -> as("ana", line).out().contains(text));
    }

    String log() throws IOException {
        return Files.readString(resolve("data/log/karaf.log"));
    }

    ProcessHandle process() {
        return karaf.handle();
    }

    @Override
    public void close() {
        karaf.close();
    }

    /** The last line for a key is the one that counts. */
    private void set(String file, String key, Object value) throws IOException {
        Files.writeString(resolve("etc/" + file), "\n" + key + " = " + value + "\n", APPEND);
    }

    private ProcessBuilder command(String... words) {
        return new ProcessBuilder(words).directory(folder.toFile());
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
