package org.madrigal.launcher.internal.server;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import jdk.net.ExtendedSocketOptions;
import org.madrigal.launcher.internal.control.Failure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Unix socket in the home, on which the launcher calls. Closing it ends its calls. */
final class ControlSocket implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(ControlSocket.class);
    private static final int MAX_CALLS = 256;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final Path path;
    private final Admission admission;
    private final Requests requests;
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Semaphore places = new Semaphore(MAX_CALLS);
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "madrigal-control"));

    /** Gives a role to the user whom a connection's peer credentials name, or refuses them. */
    interface Admission {
        Caller admit(UserPrincipal peer) throws IOException, Failure;
    }

    ControlSocket(Path path, Admission admission, Requests requests) throws IOException {
        this.path = path;
        this.admission = admission;
        this.requests = requests;
        try {
            Files.deleteIfExists(path);
            listener.bind(UnixDomainSocketAddress.of(path), MAX_CALLS);
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        threads.execute(this::acceptAll);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        Files.deleteIfExists(path);
    }

    private void acceptAll() {
        try {
            while (listener.isOpen()) {
                accept();
            }
        } catch (InterruptedException closed) {
            LOG.debug("{} is closed", path);
        }
    }

    private void accept() throws InterruptedException {
        try {
            SocketChannel client = listener.accept();
            try {
                threads.execute(() -> serve(client));
            } catch (RejectedExecutionException closed) {
                client.close();
            }
        } catch (ClosedChannelException e) {
            LOG.debug("{} is closed", path);
        } catch (IOException e) {
            // Such as too many open files, which passes.
            LOG.warn("Cannot accept a call on {}: {}", path, e.getMessage());
            Thread.sleep(PAUSE_AFTER_FAILURE.toMillis());
        }
    }

    private void serve(SocketChannel client) {
        boolean hasPlace = places.tryAcquire();
        try (client) {
            Call call = new Call(client, requests);
            try {
                if (!hasPlace) {
                    throw new Failure("the instance is already serving " + MAX_CALLS + " calls");
                }
                call.serve(admission.admit(
                        client.getOption(ExtendedSocketOptions.SO_PEERCRED).user()));
            } catch (Failure refusal) {
                call.refuse(refusal);
            }
        } catch (IOException e) {
            LOG.debug("A launcher went away", e);
        } finally {
            if (hasPlace) {
                places.release();
            }
        }
    }
}
