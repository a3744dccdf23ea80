package org.madrigal.launcher.internal.client;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.madrigal.launcher.internal.client.Arguments.Verb;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Request.Kind;
import org.madrigal.launcher.internal.control.Settings;

/** Does what bin/madrigal was asked. */
public final class Main {
    private static final String NO_ANSWER = "the instance stopped before it had answered";

    /** Still 0 when a signal ends the launcher. */
    private static volatile int exitStatus;

    private final Path distribution = Path.of(System.getProperty("madrigal.distribution"));
    private final Path folder = Path.of("").toAbsolutePath();
    private final Arguments arguments;

    private Main(List<String> words) throws Failure {
        arguments = Arguments.parse(words, folder);
    }

    public static void main(String[] words) throws InterruptedException {
        int status = 1;
        try {
            status = new Main(List.of(words)).run();
        } catch (Failure e) {
            complain(String.valueOf(e.getMessage()));
        } catch (AccessDeniedException e) {
            complain(e.getMessage() + ": Permission denied");
        } catch (NoSuchFileException e) {
            complain(e.getMessage() + ": No such file or directory");
        } catch (IOException e) {
            complain(e.getMessage() == null ? e.toString() : e.getMessage());
        }
        exitStatus = Instance.isLauncherEnding() ? 0 : status;
        System.exit(status);
    }

    /** After a signal, what fails only follows from the clean-up. */
    private static void complain(String message) {
        if (!Instance.isLauncherEnding()) {
            System.err.println(Failure.line(message));
        }
    }

    private int run() throws IOException, InterruptedException, Failure {
        return switch (arguments.verb()) {
            case HELP -> print(Arguments.USAGE);
            case VERSION -> print("madrigal " + Main.class.getPackage().getImplementationVersion() + "\n");
            case CONSOLE -> console(home());
            case START -> start(home());
            case RUN -> runInForeground(home());
            case STOP -> stop(home());
            case STATUS, STATUS_JSON -> new StatusCall(home(), arguments.verb() == Verb.STATUS_JSON).run();
            case EXEC -> execute(home(), request(Kind.LINES, arguments.lines()));
            case EXPLAIN_END -> throw home().endOfInstance(NO_ANSWER);
            case COMMAND -> execute(home(), request(Kind.COMMAND, arguments.lines()));
        };
    }

    private Home home() throws IOException, Failure {
        return Home.at(Path.of(System.getProperty("madrigal.home")), distribution);
    }

    private static int print(String text) {
        System.out.print(text);
        return 0;
    }

    private int console(Home home) throws IOException, InterruptedException, Failure {
        if (arguments.ports().isEmpty() && arguments.httpPort().isEmpty() && (!home.canStart() || home.isRunning())) {
            return console(home, connect(home));
        }
        if (Console.hasTerminal() && home.canStart() && !home.isRunning()) {
            System.out.println("Starting an instance, which ends when you leave this console.");
        }
        Instance instance = boot(home, ownedByThisProcess(), () -> {});
        try {
            return console(home, instance.connect());
        } finally {
            instance.end();
        }
    }

    private int console(Home home, Connection connection) throws IOException, Failure {
        try (connection) {
            OptionalInt status = new Console(connection, folder.toString()).run();
            if (status.isEmpty()) {
                throw home.endOfInstance("the instance has closed this console");
            }
            return status.getAsInt();
        }
    }

    private int start(Home home) throws IOException, InterruptedException, Failure {
        Instance instance = boot(home, Map.of(), () -> {});
        int status = send(home, instance.connect(), request(Kind.AWAIT_START, List.of()));
        if (status == 0) {
            instance.keep();
        } else {
            instance.end();
        }
        return status;
    }

    /** A stop that was asked for, by a signal or by madrigal stop, is a success. Any other end asks for a restart. */
    private int runInForeground(Home home) throws IOException, InterruptedException, Failure {
        Instance instance =
                boot(home, ownedByThisProcess(), () -> Runtime.getRuntime().halt(exitStatus));
        int status = send(home, instance.connect(), request(Kind.AWAIT_START, List.of()));
        if (status != 0) {
            instance.end();
            return status;
        }
        int end = instance.awaitEnd();
        if (end != 0 && end != Instance.TERMINATED) {
            throw home.endOfInstance("the instance ended with status " + end);
        }
        return 0;
    }

    private Instance boot(Home home, Map<String, String> extra, Instance.Cleanup cleanup)
            throws IOException, InterruptedException, Failure {
        Map<String, String> properties = new HashMap<>(extra);
        properties.put(Settings.FEATURE, "madrigal");
        arguments.httpPort().ifPresent(port -> properties.put(Settings.HTTP_PORT, port));
        try (FileChannel turn = home.takeTurn()) {
            home.prepare(arguments.ports(), properties, List.of());
            return Instance.boot(distribution, home, cleanup);
        }
    }

    private static Map<String, String> ownedByThisProcess() {
        return Map.of(Settings.OWNER_PID, Long.toString(ProcessHandle.current().pid()));
    }

    private static int stop(Home home) throws IOException, InterruptedException, Failure {
        if (home.access() == Home.Access.NONE) {
            throw home.noAccess();
        }
        if (!home.isRunning()) {
            System.err.println(Failure.line("no instance is running in " + home));
            return 0;
        }
        if (home.access() != Home.Access.OWNER) {
            throw new Failure("only root or the owner of " + home + " can stop its instance");
        }
        ProcessHandle process = home.process()
                .orElseThrow(
                        () -> new Failure("the instance in " + home + " runs on another machine or as another user"));
        // An ended process that nobody has reaped, as in a container with no init, is alive but does not run.
        Instance.stop(process, () -> process.isAlive() && home.isRunning());
        return 0;
    }

    private int execute(Home home, Request request) throws IOException, InterruptedException, Failure {
        if (arguments.ports().isEmpty()) {
            return send(home, connect(home), request);
        }
        Home parent = home.canStart() ? home : Home.at(Path.of(System.getProperty("madrigal.user.home")), distribution);
        Home throwAway = parent.newThrowAway();
        Instance.Cleanup discard = () -> parent.discard(throwAway);
        if (BareJvm.maySuit(distribution, arguments.ports(), request)) {
            Instance bare =
                    Instance.bare(distribution, throwAway, arguments.ports().get(0), discard);
            int status = send(throwAway, bare.connect(), request);
            if (status != Frame.DECLINED) {
                return status;
            }
            bare.end();
        }
        Map<String, String> properties = new HashMap<>(ownedByThisProcess());
        properties.putAll(Map.of(Settings.FEATURE, "madrigal-headless", Settings.BACKGROUND_SWEEPS, "false"));
        throwAway.prepare(arguments.ports(), properties, List.of(JvmArguments.QUICK_COMPILER));
        Instance instance = Instance.boot(distribution, throwAway, discard);
        int status = send(throwAway, instance.connect(), request(Kind.AWAIT_PORTS, List.of()));
        return status == 0 ? send(throwAway, instance.connect(), request) : status;
    }

    /** With no instance there is no answer at all: a script must never take the demo fabric for its own. */
    private static Connection connect(Home home) throws IOException, InterruptedException, Failure {
        Optional<Connection> connection = Connection.await(home, home::isRunning, Connection.ANSWER_LIMIT);
        if (connection.isEmpty()) {
            throw new Failure("no instance is running in " + home + ": "
                    + OutOfMemory.reportedIn(home.output()).orElse("use madrigal start, or exec --port URI"));
        }
        return connection.get();
    }

    private Request request(Kind kind, List<String> words) {
        return new Request(kind, folder.toString(), words);
    }

    private static int send(Home home, Connection connection, Request request) throws IOException, Failure {
        try (connection) {
            OptionalInt status = connection.run(request);
            if (status.isEmpty()) {
                throw home.endOfInstance(NO_ANSWER);
            }
            return status.getAsInt();
        }
    }
}
