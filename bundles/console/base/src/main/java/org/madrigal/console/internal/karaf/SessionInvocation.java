package org.madrigal.console.internal.karaf;

import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.AccessController;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.security.auth.Subject;
import org.apache.felix.service.command.Process;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.Terminal;
import org.madrigal.console.Invocation;
import org.osgi.framework.BundleContext;
import org.osgi.util.tracker.ServiceTracker;

/** One run in a session of Karaf's console. It holds the services that the command asked for until it is closed. */
final class SessionInvocation implements Invocation, AutoCloseable {
    private static final long UPDATE_MILLIS = 3_000;

    private final Session session;
    private final BundleContext context;
    private final PrintStream out;
    private final PrintStream err;
    private final boolean terminal;
    private final boolean admin = userIsAdmin();
    private final List<ServiceTracker<?, ?>> trackers = new ArrayList<>();

    /** Made on the thread that runs the command, which has its user and its streams. */
    SessionInvocation(Session session, BundleContext context) {
        this.session = session;
        this.context = context;
        out = buffered(System.out, session);
        err = buffered(System.err, session);
        Terminal screen = session.getTerminal();
        Process process = Process.Utils.current();
        terminal = screen != null && !screen.getType().startsWith("dumb") && process != null && process.isTty(2);
    }

    @Override
    public <S> List<S> services(Class<S> type) {
        return List.copyOf(track(type).getTracked().values());
    }

    @Override
    public <S> Optional<S> awaitService(Class<S> type) throws InterruptedException {
        return Optional.ofNullable(track(type).waitForService(UPDATE_MILLIS));
    }

    @Override
    public PrintStream out() {
        return out;
    }

    @Override
    public PrintStream err() {
        return err;
    }

    @Override
    public Path folder() {
        return session.currentDir();
    }

    @Override
    public boolean hasTerminal() {
        return terminal;
    }

    @Override
    public boolean isAdmin() {
        return admin;
    }

    @Override
    public void close() {
        trackers.forEach(ServiceTracker::close);
    }

    private <S> ServiceTracker<S, S> track(Class<S> type) {
        var tracker = new ServiceTracker<S, S>(context, type, null);
        trackers.add(tracker);
        tracker.open();
        return tracker;
    }

    /** Gogo's streams pass on no flush, so the terminal would show nothing until the next prompt. */
    private static PrintStream buffered(PrintStream stream, Session session) {
        return new PrintStream(new BufferedOutputStream(stream), false, StandardCharsets.UTF_8) {
            @Override
            public void flush() {
                super.flush();
                session.getConsole().flush();
            }
        };
    }

    @SuppressWarnings("removal") // This is where Karaf 4.4 keeps the user, and what its own ACLs read.
    private static boolean userIsAdmin() {
        Subject user = Subject.getSubject(AccessController.getContext());
        String role = System.getProperty("karaf.admin.role", "admin");
        return user != null
                && user.getPrincipals(RolePrincipal.class).stream()
                        .anyMatch(given -> given.getName().equals(role));
    }
}
