package org.madrigal.launcher.internal.client;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.launcher.internal.control.ExecLines;
import org.madrigal.launcher.internal.control.Failure;

/**
 * The launcher's command line.
 *
 * @param lines the lines of exec, or a command's name and its arguments
 */
record Arguments(Verb verb, List<String> ports, Optional<String> httpPort, List<String> lines) {
    static final String USAGE = """
            Usage:
              madrigal [--port URI]...                   open a console: on the running instance, or else
                                                         on one that ends when you leave
              madrigal start [--port URI]...             run in the background
              madrigal run [--port URI]...               run in the foreground, for a service manager
              madrigal stop                              stop the instance
              madrigal status [--json]                   show the ports, the last sweep and what is wrong;
                                                         exit status 0: running, 3: stopped, 4: neither
              madrigal [--port URI]... COMMAND ARG...    run one console command, such as perfquery 7 1: on
                                                         the instance, or with --port on a throw-away one
              madrigal exec [--port URI]... LINE...      the same for console lines, each one argument
              madrigal attach [--port URI] [--node NAME] -- PROGRAM...
                                                         run a libibumad program on the instance's
                                                         port, or on a node of its simulated fabric
              madrigal doctor [--port URI] [--json]      say whether this host and its fabric can be managed,
                                                         and what to do if not; it needs no instance
              madrigal exec help                         list the commands
              madrigal --version                         print the release
            With start, run or the console:
              --http-port N               serve the page and /metrics on port N, not 9315 (0: any free port; off: none)
            Port URIs:
              verbs:                      the first active InfiniBand port of this host
              verbs:mlx5_0/1              the one that is named
              sim:                        the demo fabric, which is the default
              sim:FILE                    a fabric simulated from an ibnetdiscover dump or ibsim net file
              sim:fat-tree?k=36           a generated fabric
              ibsim:SOCKNAME[?node=NAME]  a running ibsim

            MADRIGAL_HOME names the instance's folder (default ~/.madrigal, or that of the installed service).
            """;

    private static final int MAX_TCP_PORT = 65_535;
    private static final Pattern SIM_FILE = Pattern.compile("sim:(?!fat-tree(?:\\?|$))(~/)?([^?/][^?]*)(.*)");

    enum Verb {
        CONSOLE,
        START,
        RUN,
        STOP,
        STATUS,
        STATUS_JSON,
        COMMAND,
        EXEC,
        /** For the native client, whose instance went away in the middle of a call. */
        EXPLAIN_END,
        HELP,
        VERSION
    }

    /** Reads the arguments of a user who is in {@code folder}. */
    static Arguments parse(List<String> arguments, Path folder) throws Failure {
        Deque<String> rest = new ArrayDeque<>(arguments);
        Verb verb = Verb.CONSOLE;
        List<String> ports = new ArrayList<>();
        Optional<String> httpPort = Optional.empty();
        List<String> lines = new ArrayList<>();
        while (!rest.isEmpty() && verb != Verb.COMMAND) {
            String argument = rest.remove();
            if (argument.equals("--port")) {
                ports.add(port(rest.isEmpty() ? "" : rest.remove(), folder));
            } else if (argument.startsWith("--port=")) {
                ports.add(port(argument.substring("--port=".length()), folder));
            } else if (argument.equals("--http-port")) {
                httpPort = httpPort(rest.isEmpty() ? "" : rest.remove());
            } else if (argument.startsWith("--http-port=")) {
                httpPort = httpPort(argument.substring("--http-port=".length()));
            } else if (verb == Verb.EXEC && !(lines.isEmpty() && argument.startsWith("-"))) {
                lines.add(argument);
            } else if (argument.equals("--help") || argument.equals("-h")) {
                return new Arguments(Verb.HELP, List.of(), Optional.empty(), List.of());
            } else if (argument.equals("--version")) {
                return new Arguments(Verb.VERSION, List.of(), Optional.empty(), List.of());
            } else if (argument.equals("--explain-end") && arguments.size() == 1) {
                verb = Verb.EXPLAIN_END;
            } else if (argument.equals("--json") && verb == Verb.STATUS) {
                verb = Verb.STATUS_JSON;
            } else if (argument.startsWith("-")) {
                throw misuse("unknown option " + argument);
            } else if (verb == Verb.CONSOLE) {
                verb = argument.equals("help") && rest.isEmpty() ? Verb.HELP : verb(argument);
                if (verb == Verb.COMMAND) {
                    lines.add(argument);
                    lines.addAll(rest);
                }
            } else {
                throw misuse("unexpected argument " + argument);
            }
        }
        return new Arguments(verb, ports, httpPort, lines).checked();
    }

    private Arguments checked() throws Failure {
        if (verb == Verb.EXEC) {
            if (lines.isEmpty()) {
                throw misuse("exec needs a command");
            }
            // Only the instance knows the commands, and it checks again.
            ExecLines.refuseStrayArguments(lines, word -> true);
        }
        if (!ports.isEmpty() && Set.of(Verb.STOP, Verb.STATUS, Verb.STATUS_JSON).contains(verb)) {
            throw misuse((verb == Verb.STOP ? "stop" : "status") + " takes no --port");
        }
        if (httpPort.isPresent() && !Set.of(Verb.START, Verb.RUN, Verb.CONSOLE).contains(verb)) {
            throw misuse("only start, run and the console take --http-port");
        }
        return this;
    }

    private static Optional<String> httpPort(String text) throws Failure {
        if (text.equals("off") || (text.matches("\\d{1,5}") && Integer.parseInt(text) <= MAX_TCP_PORT)) {
            return Optional.of(text);
        }
        throw misuse("--http-port needs a number up to " + MAX_TCP_PORT + ", or off");
    }

    private static Verb verb(String word) throws Failure {
        if (word.isEmpty() || word.contains(" ")) {
            throw misuse("a command's name is one word: leave out the quotes, or put exec before a quoted line");
        }
        return switch (word) {
            case "start" -> Verb.START;
            case "run" -> Verb.RUN;
            case "stop" -> Verb.STOP;
            case "status" -> Verb.STATUS;
            case "exec" -> Verb.EXEC;
            case "attach", "doctor" -> throw misuse(word + " must come before its options");
            default -> Verb.COMMAND;
        };
    }

    /** Makes a topology's path absolute, since the instance runs in its home. A shell leaves "sim:~/" unexpanded. */
    private static String port(String uri, Path folder) throws Failure {
        if (uri.isBlank()) {
            throw misuse("--port needs a URI");
        }
        Matcher file = SIM_FILE.matcher(uri);
        if (!file.matches()) {
            return uri;
        }
        Path base = file.group(1) == null ? folder : Path.of(System.getProperty("user.home"));
        return "sim:" + base.resolve(file.group(2)) + file.group(3);
    }

    private static Failure misuse(String what) {
        return new Failure(what + "; see madrigal --help");
    }
}
