package org.madrigal.gateway.internal;

import java.io.IOException;
import java.net.ProtocolException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.madrigal.api.MadPort;
import org.madrigal.gateway.internal.Sessions.Session;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The gateway's socket, and the one thread that serves all programs without waiting for any. */
final class Server implements AutoCloseable {
    static final int CONNECTION_LIMIT = 8192;

    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** The bytes of one program's input that are handled before the next program is served. */
    private static final int READ_SIZE = 64 << 10;

    private static final long ACCEPT_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Path socket;
    private final Sessions sessions;
    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final MemoryBudget budget = new MemoryBudget(selector::wakeup);
    private final DropLog drops = new DropLog(System.nanoTime(), LOG::warn);
    private final Set<Session> open = new HashSet<>();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final ByteBuffer input = ByteBuffer.allocateDirect(READ_SIZE);
    private final Thread thread = new Thread(this::run, "madrigal-gateway");
    private volatile boolean stopped;

    /** Only the owner can enter the socket's folder. There is no other authentication. */
    Server(Path socket, Sessions sessions) throws IOException {
        this.socket = socket;
        this.sessions = sessions;
        try {
            Path folder = Files.createDirectories(socket.toAbsolutePath().getParent());
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            Files.deleteIfExists(socket);
            listener.bind(UnixDomainSocketAddress.of(socket), CONNECTION_LIMIT)
                    .configureBlocking(false)
                    .register(selector, SelectionKey.OP_ACCEPT);
        } catch (IOException e) {
            listener.close();
            selector.close();
            throw e;
        }
        thread.setDaemon(true);
        thread.start();
    }

    void limitMemory(int mebibytes) {
        budget.limit(mebibytes);
    }

    /** Drops the programs on these ports. Any thread may call it. */
    void dropOn(Predicate<MadPort> ports, String why) {
        tasks.add(() -> List.copyOf(open).stream()
                .filter(session -> session.isOn(ports))
                .forEach(session -> drop(session, why)));
        selector.wakeup();
    }

    @Override
    public void close() throws IOException {
        stopped = true;
        selector.wakeup();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Files.deleteIfExists(socket);
    }

    private void run() {
        try (selector;
                listener) {
            try {
                while (!stopped) {
                    serveOnce();
                }
            } finally {
                List.copyOf(open).forEach(session -> session.connection.close());
            }
        } catch (IOException | RuntimeException e) {
            LOG.error("The gateway failed, so attach will not work until its bundle is restarted", e);
        }
    }

    private void serveOnce() throws IOException {
        selector.select();
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
        for (SelectionKey key : selector.selectedKeys()) {
            if (key.attachment() instanceof Session session) {
                serve(session, key);
            } else {
                accept();
            }
            keepBudget();
        }
        selector.selectedKeys().clear();
        keepBudget();
    }

    private void accept() {
        try {
            SocketChannel channel = listener.accept();
            if (channel != null) {
                admit(channel);
            }
        } catch (IOException e) {
            // Usually out of descriptors. The connection stays in the backlog, so without a pause this would spin.
            LOG.debug("Cannot accept a program", e);
            LockSupport.parkNanos(ACCEPT_PAUSE_NANOS);
        }
    }

    private void admit(SocketChannel channel) throws IOException {
        SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        var connection = new Connection(channel, key, budget);
        Session session = sessions.open(connection);
        key.attach(session);
        open.add(session);
        connection.onClose(() -> open.remove(session));
        if (open.size() > CONNECTION_LIMIT) {
            connection.refuse(Errno.EMFILE, "the gateway already has " + CONNECTION_LIMIT + " connections");
            connection.close();
        }
    }

    private void serve(Session session, SelectionKey key) {
        Connection connection = session.connection;
        try {
            if (key.isValid() && key.isWritable()) {
                connection.flush();
            }
            if (key.isValid() && key.isReadable()) {
                readCalls(session);
            }
        } catch (ProtocolException e) {
            connection.refuse(Errno.EPROTO, String.valueOf(e.getMessage()));
            drop(session, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            LOG.debug("{} went away", session, e);
            connection.close();
        } catch (RuntimeException e) {
            LOG.error("Dropped {}, whose call failed", session, e);
            connection.close();
        }
    }

    private void readCalls(Session session) throws IOException {
        Connection connection = session.connection;
        if (!connection.read(input)) {
            connection.close();
            return;
        }
        for (Call call = connection.nextCall(input); call != null; call = connection.nextCall(input)) {
            session.handle(call);
        }
    }

    private void keepBudget() {
        while (budget.isExceeded() && !open.isEmpty()) {
            Session largest = Collections.max(open, Comparator.comparingLong(session -> session.connection.held()));
            drop(largest, "programs hold over " + budget + " (bufferMiB), and it held most. Has it stopped reading?");
        }
    }

    private void drop(Session session, String why) {
        if (session.connection.isOpen()) {
            drops.note(System.nanoTime(), "Dropped " + session + ": " + why);
            session.connection.close();
        }
    }
}
