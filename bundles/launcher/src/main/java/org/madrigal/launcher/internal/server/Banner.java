package org.madrigal.launcher.internal.server;

import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.jspecify.annotations.Nullable;
import org.madrigal.launcher.internal.control.Failure;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The command with which etc/console.init.script sets up a console, and holds back its prompt until the ports are open. */
@Component(
        immediate = true,
        service = {})
public final class Banner implements Command {
    private final SessionFactory sessions;
    private final Readiness readiness;
    private final Masks masks;

    @Activate
    public Banner(@Reference SessionFactory sessions, @Reference Readiness readiness, @Reference Masks masks) {
        this.sessions = sessions;
        this.readiness = readiness;
        this.masks = masks;
        sessions.getRegistry().register(this);
    }

    @Deactivate
    void close() {
        sessions.getRegistry().unregister(this);
    }

    @Override
    public @Nullable Object execute(Session session, List<Object> arguments) throws InterruptedException {
        MaskedHistory.install(session, masks);
        PrintStream console = session.getConsole();
        try {
            readiness.awaitBundles();
            readiness.awaitPorts().forEach(port -> console.println(Failure.printable(PortText.summary(port))));
            HttpOutcome http = readiness.awaitHttp();
            http.announcement()
                    .or(http::warning)
                    .or(http::failure)
                    .map(Failure::printable)
                    .ifPresent(console::println);
        } catch (Failure e) {
            console.println(e.getMessage());
        }
        console.println();
        return null;
    }

    @Override
    public String getScope() {
        return "shell";
    }

    @Override
    public String getName() {
        return "banner";
    }

    @Override
    public String getDescription() {
        return "Waits for the ports to open, and says which fabrics are simulated";
    }

    @Override
    public @Nullable Completer getCompleter(boolean scoped) {
        return null;
    }

    @Override
    public @Nullable Parser getParser() {
        return null;
    }
}
