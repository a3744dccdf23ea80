package org.madrigal.launcher.internal.client;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Settings;

/** Does what bin/madrigal was asked, but for running the console: that needs the terminal to itself. */
public final class Main {
    /** Tells the script that the home is ready for it to open the console. */
    private static final int OPEN_CONSOLE = 100;

    private final Path distribution = Path.of(System.getProperty("madrigal.distribution"));
    private final Path folder = Path.of("").toAbsolutePath();
    private final Home home;

    private Main() throws IOException, Failure {
        home = Home.at(Path.of(System.getProperty("madrigal.home")), distribution);
    }

    public static void main(String[] arguments) throws InterruptedException {
        int status = 1;
        try {
            status = new Main().run(List.of(arguments));
        } catch (Failure e) {
            if (!Instance.isLauncherEnding()) {
                System.err.println(Failure.line(String.valueOf(e.getMessage())));
            }
        } catch (IOException e) {
            System.err.println(Failure.line(e.getClass().getSimpleName() + ": " + e.getMessage()));
        }
        System.exit(status);
    }

    private int run(List<String> words) throws IOException, InterruptedException, Failure {
        Arguments arguments = Arguments.parse(words, folder);
        return switch (arguments.verb()) {
            case HELP -> help();
            case CONSOLE -> prepareConsole(arguments);
            case START -> start(arguments);
            case STOP -> stop();
            case EXEC -> arguments.ports().isEmpty() ? exec(arguments.lines()) : execOnThrowAway(arguments);
        };
    }

    private static int help() {
        System.out.print(Arguments.USAGE);
        return 0;
    }

    private int prepareConsole(Arguments arguments) throws IOException, Failure {
        Map<String, String> properties = lastingInstance(arguments);
        properties.put(Settings.CALLER_FOLDER, folder.toString());
        try (FileChannel turn = home.takeTurn()) {
            home.prepare(arguments.ports(), properties, List.of());
        }
        return OPEN_CONSOLE;
    }

    private int start(Arguments arguments) throws IOException, InterruptedException, Failure {
        try (FileChannel turn = home.takeTurn()) {
            home.prepare(arguments.ports(), lastingInstance(arguments), List.of());
            Instance instance = Instance.launch(distribution, home, () -> {});
            int status = send(instance.connect(), true, List.of());
            if (status == 0) {
                instance.keep();
            } else {
                instance.end();
            }
            return status;
        }
    }

    private static Map<String, String> lastingInstance(Arguments arguments) {
        Map<String, String> properties = new HashMap<>(Map.of(Settings.FEATURE, "madrigal"));
        arguments.httpPort().ifPresent(port -> properties.put(Settings.HTTP_PORT, port));
        return properties;
    }

    private int stop() throws IOException, InterruptedException, Failure {
        if (home.isRunning()) {
            Instance.stop(home.process());
        } else {
            System.err.println(Failure.line("no instance is running in " + home));
        }
        return 0;
    }

    private int exec(List<String> lines) throws IOException, InterruptedException, Failure {
        Connection connection = Connection.await(home, home::isRunning)
                .orElseThrow(() ->
                        new Failure("no instance is running in " + home + ": use madrigal start, or exec --port URI"));
        return send(connection, false, lines);
    }

    private int execOnThrowAway(Arguments arguments) throws IOException, InterruptedException, Failure {
        Home throwAway = home.newThrowAway();
        String pid = Long.toString(ProcessHandle.current().pid());
        Map<String, String> properties = Map.of(
                Settings.OWNER_PID, pid, Settings.FEATURE, "madrigal-headless", Settings.BACKGROUND_SWEEPS, "false");
        // A short life does not repay the optimising compiler.
        throwAway.prepare(arguments.ports(), properties, List.of("-XX:TieredStopAtLevel=1"));
        Instance instance = Instance.launch(distribution, throwAway, () -> home.discard(throwAway));
        return send(instance.connect(), true, arguments.lines());
    }

    private int send(Connection connection, boolean awaitPorts, List<String> lines) throws IOException, Failure {
        try (connection) {
            return connection.run(
                    new Request(awaitPorts, folder.toString(), lines),
                    new FileOutputStream(FileDescriptor.out),
                    new FileOutputStream(FileDescriptor.err));
        }
    }
}
