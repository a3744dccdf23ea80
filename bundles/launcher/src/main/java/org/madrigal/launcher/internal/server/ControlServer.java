package org.madrigal.launcher.internal.server;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.madrigal.api.status.PortReport;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the launcher's requests on a Unix socket in the home. */
@Component(
        immediate = true,
        service = {})
public final class ControlServer {
    private static final Logger LOG = LoggerFactory.getLogger(ControlServer.class);
    private static final int MAX_CLIENTS = 256;

    private final SessionFactory sessions;
    private final Readiness readiness;
    private final Masks masks;
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Semaphore places = new Semaphore(MAX_CLIENTS);
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "madrigal-exec"));

    @Activate
    public ControlServer(@Reference SessionFactory sessions, @Reference Readiness readiness, @Reference Masks masks)
            throws IOException {
        this.sessions = sessions;
        this.readiness = readiness;
        this.masks = masks;
        // Relative to the home, where Karaf runs: the whole path might not fit a socket's address.
        Files.deleteIfExists(Settings.SOCKET);
        listener.bind(UnixDomainSocketAddress.of(Settings.SOCKET), MAX_CLIENTS);
        threads.execute(this::accept);
    }

    @Deactivate
    void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        Files.deleteIfExists(Settings.SOCKET);
    }

    private void accept() {
        try {
            while (true) {
                SocketChannel client = listener.accept();
                threads.execute(() -> serve(client));
            }
        } catch (ClosedChannelException e) {
            LOG.debug("The control socket is closed");
        } catch (IOException e) {
            LOG.error("The control socket failed, so exec will not work until a restart", e);
        }
    }

    private void serve(SocketChannel client) {
        Reply reply = new Reply(client);
        try (client) {
            try {
                Request request = Request.readFrom(new DataInputStream(Channels.newInputStream(client)));
                if (!places.tryAcquire()) {
                    throw new Failure("the instance is already running " + MAX_CLIENTS + " exec calls");
                }
                runWhileConnected(request, client, reply);
            } catch (Failure refusal) {
                reply.exit(report(refusal, reply));
            }
        } catch (IOException e) {
            LOG.debug("A launcher went away", e);
        }
    }

    /** The launcher sends nothing more, so the read ends when it has its answer, or on Ctrl-C or a closed pipe. */
    private void runWhileConnected(Request request, SocketChannel client, Reply reply) throws IOException {
        Future<?> work = threads.submit(() -> {
            try (client) {
                reply.exit(answer(request, reply));
            }
            return null;
        });
        try {
            client.read(ByteBuffer.allocate(1));
        } finally {
            work.cancel(true);
            places.release();
        }
    }

    private int answer(Request request, Reply reply) throws InterruptedException {
        try {
            readiness.awaitBundles();
            if (request.awaitPorts()) {
                checkPorts(request, reply);
            }
            return new ConsoleLines(sessions, masks, reply).run(Path.of(request.folder()), request.lines());
        } catch (Failure e) {
            return report(e, reply);
        }
    }

    private void checkPorts(Request request, Reply reply) throws InterruptedException, Failure {
        var ports = readiness.awaitPorts();
        for (PortReport port : ports) {
            if (port.state() == PortReport.State.FAILED) {
                throw new Failure(PortText.problem(port));
            }
        }
        // Where commands follow, they will name the cause themselves if it matters to them.
        if (request.lines().isEmpty()) {
            HttpOutcome http = readiness.awaitHttp();
            if (http.failure().isPresent()) {
                throw new Failure(http.failure().get());
            }
            http.warning().ifPresent(warning -> reply.say("warning: " + warning));
            http.announcement().ifPresent(reply.out::println);
            ports.stream()
                    .filter(port -> port.state() == PortReport.State.DOWN)
                    .forEach(port -> reply.say("warning: " + PortText.problem(port)));
            readiness.awaitDeployed().forEach(warning -> reply.say("warning: " + warning));
        }
    }

    private static int report(Failure failure, Reply reply) {
        reply.say(String.valueOf(failure.getMessage()));
        return 1;
    }
}
