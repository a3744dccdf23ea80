package org.madrigal.launcher.internal.server;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Job;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.madrigal.launcher.internal.control.ExecLines;
import org.madrigal.launcher.internal.control.Failure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs console lines in a session with no terminal, with the caller's roles and so under the ACLs. */
final class ConsoleLines {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleLines.class);

    /** Where Gogo leaves the failure of a command that was not the last of its pipeline. */
    private static final String PIPE_EXCEPTION = "pipe-exception";

    private final SessionFactory sessions;
    private final Masks masks;
    private final Reply reply;
    private final Caller caller;
    private final Path folder;

    private interface Script {
        int run(Session session) throws Exception;
    }

    ConsoleLines(SessionFactory sessions, Masks masks, Reply reply, Caller caller, Path folder) {
        this.sessions = sessions;
        this.masks = masks;
        this.reply = reply;
        this.caller = caller;
        this.folder = folder;
    }

    /** Returns the status of the first line that fails, or 0. Interrupting the caller interrupts the command. */
    int runLines(List<String> lines) throws Failure {
        return inSession(session -> {
            ExecLines.refuseStrayArguments(lines, word -> isCommand(session, word));
            for (String line : lines) {
                int status = runLine(session, line, line);
                if (status != 0) {
                    return status;
                }
            }
            return 0;
        });
    }

    /** Runs the command that the first word names. The other words reach it as they are, whatever they hold. */
    int runCommand(List<String> words) throws Failure {
        return inSession(session -> {
            String name = words.get(0);
            if (!isCommand(session, name)) {
                throw new Failure("unknown command " + name + "; see madrigal --help");
            }
            StringBuilder line = new StringBuilder(name);
            for (int i = 1; i < words.size(); i++) {
                session.put("word" + i, words.get(i));
                line.append(" $word").append(i);
            }
            return runLine(session, line.toString(), String.join(" ", words));
        });
    }

    private static boolean isCommand(Session session, String name) {
        return session.get(name) instanceof Function || session.get("*:" + name) instanceof Function;
    }

    private int inSession(Script script) throws Failure {
        try {
            return caller.run(() -> {
                try (Session session = sessions.create(InputStream.nullInputStream(), reply.out, reply.err)) {
                    session.currentDir(folder);
                    // As source runs it. Karaf's own parser would hold every command against the ACLs for each line.
                    gogo(session)
                            .execute(Files.readString(Path.of(System.getProperty("karaf.etc"), "shell.init.script")));
                    return script.run(session);
                }
            });
        } catch (Exception e) {
            throw failure(e);
        }
    }

    private static CommandSession gogo(Session session) {
        return (CommandSession) session.get(".commandSession");
    }

    private int runLine(Session session, String line, String asTyped) throws Exception {
        long errorBytes = reply.errorBytes();
        CommandSession gogo = gogo(session);
        // Gogo's own commands, such as cat, report failure through their job and throw nothing.
        AtomicBoolean lastJobFailed = new AtomicBoolean();
        gogo.setJobListener((job, previous, current) -> {
            if (previous == Job.Status.Foreground && current == Job.Status.Done) {
                lastJobFailed.set(!job.result().isSuccess());
            }
        });
        Object result = session.execute(line);
        int status = lastJobFailed.get() || session.get(PIPE_EXCEPTION) != null ? 1 : 0;
        if (result instanceof Integer returned) {
            // As over SSH, an integer is the status.
            status = returned == 0 ? status : Reply.processStatus(returned);
        } else if (result != null) {
            reply.out.println(gogo.format(result, Converter.INSPECT));
        }
        reply.explain(status, errorBytes, () -> masks.apply(asTyped));
        return status;
    }

    private Failure failure(Exception e) {
        LOG.debug("A command failed", e);
        if (e instanceof InterruptedException) {
            return new Failure("interrupted");
        }
        if (e instanceof StringIndexOutOfBoundsException && isInKarafsParser(e)) {
            return new Failure("a quote or bracket is not closed");
        }
        String message = Objects.requireNonNullElse(e.getMessage(), e.toString());
        // Karaf hides a command from a user who may not run it.
        boolean refused = e instanceof SecurityException || message.startsWith("Command not found");
        return new Failure(refused && !caller.admin() ? message + " (you have only the viewer role)" : message);
    }

    private static boolean isInKarafsParser(Exception e) {
        return Arrays.stream(e.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".GogoParser"));
    }
}
