package org.madrigal.launcher.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.madrigal.launcher.internal.control.Failure;

/** Karaf's console on a launcher's terminal. */
final class ConsoleSession implements Closeable {
    private final RemoteTerminal terminal;
    private final PrintStream out;
    private final PrintStream err;

    /** An empty type says that the launcher has no terminal, and so gets no prompts. */
    ConsoleSession(String terminalType, Reply reply) throws IOException {
        boolean piped = terminalType.isEmpty();
        terminal = new RemoteTerminal(terminalType, piped ? OutputStream.nullOutputStream() : reply.screen);
        out = piped ? reply.out : new PrintStream(terminal.output(), true, UTF_8);
        err = piped ? reply.err : out;
    }

    RemoteTerminal terminal() {
        return terminal;
    }

    /** Returns when the user leaves, or the terminal is closed. */
    void run(SessionFactory sessions, Masks masks, Caller caller, Path folder) throws Failure {
        try {
            caller.run(() -> {
                try (Session session = sessions.create(terminal.input(), out, err, terminal, UTF_8.name(), () -> {})) {
                    session.currentDir(folder);
                    MaskedHistory.install(session, masks);
                    session.run();
                }
                return 0;
            });
        } catch (Exception e) {
            throw new Failure("the console failed: " + e);
        }
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
