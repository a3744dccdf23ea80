package org.madrigal.launcher.internal.client;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.launcher.internal.control.Failure;

/** The launcher's command line. */
record Arguments(Verb verb, List<String> ports, Optional<String> httpPort, List<String> lines) {
    static final String USAGE = """
            Usage:
              madrigal [--port URI]...                   open the console
              madrigal start [--port URI]...             run in the background
              madrigal stop                              stop the instance
              madrigal exec [--port URI]... COMMAND...   run each argument as a console line: on the
                                                         instance, or with --port on a throw-away one
              madrigal attach [--port URI] [--node NAME] -- PROGRAM...
                                                         run a libibumad program on the instance's
                                                         port, or on a node of its simulated fabric
            With start or the console:
              --http-port N               serve the page and /metrics on port N, not 9315 (0: any free port; off: none)
            Port URIs:
              verbs:                      the first active InfiniBand port of this host
              verbs:mlx5_0/1              the one that is named
              sim:                        the demo fabric, which is the default
              sim:FILE                    a fabric simulated from an ibnetdiscover dump or ibsim net file
              sim:fat-tree?k=36           a generated fabric
              ibsim:SOCKNAME[?node=NAME]  a running ibsim

            MADRIGAL_HOME names the instance's folder (default ~/.madrigal).
            """;

    private static final int MAX_TCP_PORT = 65_535;
    private static final Pattern SIM_FILE = Pattern.compile("sim:(?!fat-tree(?:\\?|$))(~/)?([^?/][^?]*)(.*)");

    enum Verb {
        CONSOLE,
        START,
        STOP,
        EXEC,
        HELP
    }

    /** Reads the arguments of a user who is in {@code folder}. */
    static Arguments parse(List<String> arguments, Path folder) throws Failure {
        Deque<String> rest = new ArrayDeque<>(arguments);
        Verb verb = Verb.CONSOLE;
        List<String> ports = new ArrayList<>();
        Optional<String> httpPort = Optional.empty();
        List<String> lines = new ArrayList<>();
        while (!rest.isEmpty()) {
            String argument = rest.remove();
            if (argument.equals("--help") || argument.equals("-h")) {
                return new Arguments(Verb.HELP, List.of(), Optional.empty(), List.of());
            } else if (argument.equals("--port")) {
                ports.add(port(rest.isEmpty() ? "" : rest.remove(), folder));
            } else if (argument.startsWith("--port=")) {
                ports.add(port(argument.substring("--port=".length()), folder));
            } else if (argument.equals("--http-port")) {
                httpPort = httpPort(rest.isEmpty() ? "" : rest.remove());
            } else if (argument.startsWith("--http-port=")) {
                httpPort = httpPort(argument.substring("--http-port=".length()));
            } else if (argument.startsWith("-")) {
                String hint = lines.isEmpty() ? "" : " (quote each command with its arguments)";
                throw misuse("unknown option " + argument + hint);
            } else if (verb == Verb.CONSOLE) {
                verb = verb(argument);
            } else if (verb == Verb.EXEC) {
                lines.add(argument);
            } else {
                throw misuse("unexpected argument " + argument);
            }
        }
        if (verb == Verb.EXEC && lines.isEmpty()) {
            throw misuse("exec needs a command");
        }
        if (verb == Verb.STOP && !ports.isEmpty()) {
            throw misuse("stop takes no --port");
        }
        if (httpPort.isPresent() && verb != Verb.START && verb != Verb.CONSOLE) {
            throw misuse("only start and the console take --http-port");
        }
        return new Arguments(verb, ports, httpPort, lines);
    }

    private static Optional<String> httpPort(String text) throws Failure {
        if (text.equals("off") || (text.matches("\\d{1,5}") && Integer.parseInt(text) <= MAX_TCP_PORT)) {
            return Optional.of(text);
        }
        throw misuse("--http-port needs a number up to " + MAX_TCP_PORT + ", or off");
    }

    private static Verb verb(String word) throws Failure {
        return switch (word) {
            case "start" -> Verb.START;
            case "stop" -> Verb.STOP;
            case "exec" -> Verb.EXEC;
            case "help" -> Verb.HELP;
            case "attach" -> throw misuse("attach must come before its options");
            default -> throw misuse("unknown command " + word);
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
