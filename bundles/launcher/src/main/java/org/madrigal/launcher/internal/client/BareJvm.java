package org.madrigal.launcher.internal.client;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.madrigal.launcher.internal.control.PlainCommand;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Settings;

/** Starts a throw-away instance with no container, which has only the stock tools' commands and is ready far sooner. */
final class BareJvm {
    private BareJvm() {}

    /** Whether it is worth asking. The instance has the last word, since it lacks a few of these commands. */
    static boolean maySuit(Path distribution, List<String> ports, Request request) {
        List<String> tools = List.of(Objects.requireNonNullElse(
                distribution.resolve("bin/diags").toFile().list(), new String[0]));
        return ports.size() == 1
                && PlainCommand.allOf(request)
                        .filter(commands ->
                                commands.stream().map(PlainCommand::tool).allMatch(tools::contains))
                        .isPresent();
    }

    /** The command, to be run in a home that {@link Home#prepareBare} has made ready. */
    static List<String> command(Path distribution, String port) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(JvmArguments.QUICK_COMPILER, "-XX:-UsePerfData", "-XX:+UnlockDiagnosticVMOptions"));
        for (String variable : List.of("JAVA_OPTS", "EXTRA_JAVA_OPTS")) {
            Stream.of(System.getenv().getOrDefault(variable, "").split("\\s+"))
                    .filter(option -> !option.isEmpty())
                    .forEach(command::add);
        }
        command.addAll(OutOfMemory.JVM_OPTIONS);
        command.addAll(HeapDefaults.of(System.getenv()));
        command.addAll(List.of(
                "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=data",
                "-Dorg.slf4j.simpleLogger.logFile=log/karaf.log",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=info",
                "-D" + Settings.OWNER_PID + "=" + ProcessHandle.current().pid(),
                "-jar",
                distribution.resolve("lib/launcher/bare.jar").toString(),
                port));
        return command;
    }
}
