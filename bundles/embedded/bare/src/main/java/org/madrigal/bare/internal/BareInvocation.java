package org.madrigal.bare.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.client.discovery.internal.DiscoveringResolver;
import org.madrigal.client.discovery.internal.MappedFinder;
import org.madrigal.console.Invocation;
import org.madrigal.driver.verbs.internal.VerbsDriver;
import org.madrigal.embedded.Madrigal;
import org.madrigal.launcher.internal.server.Reply;

/** What the commands of one call run in: the services of an instance with the default configuration, and its owner's role. */
final class BareInvocation implements Invocation {
    private final List<Object> services;
    private final PrintStream out;
    private final PrintStream err;
    private final Path folder;

    BareInvocation(Madrigal madrigal, Reply reply, Path folder) {
        var discovery = new DirectedDiscovery();
        var finder = new MappedFinder();
        services = List.of(
                madrigal.platform(),
                madrigal.port(),
                madrigal.performance(),
                madrigal.sa(),
                discovery,
                finder,
                new DiscoveringResolver(discovery, finder),
                new VerbsDriver());
        out = new PrintStream(new BufferedOutputStream(reply.out), false, UTF_8);
        err = reply.err;
        this.folder = folder;
    }

    @Override
    public <S> List<S> services(Class<S> type) {
        return services.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Override
    public <S> Optional<S> awaitService(Class<S> type) {
        return services(type).stream().findFirst();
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
        return folder;
    }

    @Override
    public boolean hasTerminal() {
        return false;
    }

    @Override
    public boolean isAdmin() {
        return true;
    }
}
