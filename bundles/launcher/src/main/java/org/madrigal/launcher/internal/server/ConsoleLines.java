package org.madrigal.launcher.internal.server;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.security.auth.Subject;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Job;
import org.apache.karaf.jaas.boot.principal.ClientPrincipal;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.apache.karaf.jaas.boot.principal.UserPrincipal;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.madrigal.launcher.internal.control.Failure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs console lines in a session with no terminal, with the local console's roles and so under its ACLs. */
final class ConsoleLines {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleLines.class);

    /** Where Gogo leaves the failure of a command that was not the last of its pipeline. */
    private static final String PIPE_EXCEPTION = "pipe-exception";

    private final SessionFactory sessions;
    private final Masks masks;
    private final Reply reply;

    ConsoleLines(SessionFactory sessions, Masks masks, Reply reply) {
        this.sessions = sessions;
        this.masks = masks;
        this.reply = reply;
    }

    /** Returns the status of the first line that fails, or 0. Interrupting the caller interrupts the command. */
    int run(Path folder, List<String> lines) throws Failure {
        try {
            return Subject.doAs(owner(), (PrivilegedExceptionAction<Integer>) () -> runInSession(folder, lines));
        } catch (PrivilegedActionException e) {
            throw failure(e.getException());
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    private int runInSession(Path folder, List<String> lines) throws Exception {
        try (Session session = sessions.create(InputStream.nullInputStream(), reply.out, reply.err)) {
            session.currentDir(folder);
            session.execute(Files.readString(Path.of(System.getProperty("karaf.etc"), "shell.init.script")));
            for (String line : lines) {
                int status = runLine(session, line);
                if (status != 0) {
                    return status;
                }
            }
            return 0;
        }
    }

    private int runLine(Session session, String line) throws Exception {
        long errorBytes = reply.errorBytes();
        CommandSession gogo = (CommandSession) session.get(".commandSession");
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
            // As over SSH, an integer is the status. A process keeps only its low byte.
            status = returned == 0 ? status : Math.max(1, returned & 0xFF);
        } else if (result != null) {
            reply.out.println(gogo.format(result, Converter.INSPECT));
        }
        if (status != 0 && reply.errorBytes() == errorBytes) {
            reply.say(masks.apply(line) + " ended with status " + status);
        }
        return status;
    }

    private static Failure failure(Exception e) {
        LOG.debug("A command failed", e);
        if (e instanceof InterruptedException) {
            return new Failure("interrupted");
        }
        if (e instanceof StringIndexOutOfBoundsException && isInKarafsParser(e)) {
            return new Failure("a quote or bracket is not closed");
        }
        return new Failure(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }

    private static boolean isInKarafsParser(Exception e) {
        return Arrays.stream(e.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".GogoParser"));
    }

    private static Subject owner() {
        Subject subject = new Subject();
        subject.getPrincipals().add(new UserPrincipal(System.getProperty("user.name")));
        subject.getPrincipals().add(new ClientPrincipal("exec", "localhost"));
        for (String role : System.getProperty("karaf.local.roles").split(",", -1)) {
            subject.getPrincipals().add(new RolePrincipal(role.strip()));
        }
        return subject;
    }
}
