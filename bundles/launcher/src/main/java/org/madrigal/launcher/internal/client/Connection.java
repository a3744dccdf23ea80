package org.madrigal.launcher.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.Request;

/** A connection to an instance's control socket, good for one request. */
final class Connection implements Closeable {
    /** Enough for a first boot under software emulation. */
    static final Duration BOOT_LIMIT = Duration.ofMinutes(10);

    /** How long an instance that has booted may leave a new caller without an answer. */
    static final Duration ANSWER_LIMIT = Duration.ofSeconds(Long.getLong("madrigal.answer.seconds", 20));

    /** What a shell reports of a program that SIGPIPE ended. */
    private static final int BROKEN_PIPE = 141;

    private static final int LONGEST_ADDRESS = 100;

    private final SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
    private final DataInputStream in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));

    private Connection() throws IOException {}

    /** Connects as soon as the instance listens. Empty if it is not alive. */
    static Optional<Connection> await(Home home, Liveness instance, Duration answerLimit)
            throws IOException, InterruptedException, Failure {
        long start = System.nanoTime();
        long lastSeenBooting = start;
        Optional<Connection> connection = open(home, answerLimit);
        while (connection.isEmpty() && instance.isAlive()) {
            long now = System.nanoTime();
            lastSeenBooting = home.mayBeBooting() ? now : lastSeenBooting;
            if (now - start > BOOT_LIMIT.toNanos() || now - lastSeenBooting > answerLimit.toNanos()) {
                throw noAnswer(home);
            }
            Thread.sleep(25);
            connection = open(home, answerLimit);
        }
        return connection;
    }

    /** Empty if nothing listens. The kernel accepts a connection even for a frozen process, so this waits for a greeting. */
    static Optional<Connection> open(Home home, Duration answerLimit) throws IOException, Failure {
        Path socket = home.socket();
        if (!Files.exists(socket)) {
            return Optional.empty();
        }
        Connection connection = new Connection();
        CompletableFuture<?> deadline = connection.closeAfter(answerLimit);
        try {
            connection.connect(socket);
            connection.awaitGreeting();
            return Optional.of(connection);
        } catch (ClosedChannelException byTheDeadline) {
            throw noAnswer(home);
        } catch (IOException notListening) {
            connection.close();
            return Optional.empty();
        } catch (Failure refusal) {
            connection.close();
            throw refusal;
        } finally {
            deadline.cancel(false);
        }
    }

    static Failure noAnswer(Home home) {
        return new Failure("the instance is alive but does not answer; see " + home.log()
                + ", then use madrigal stop and madrigal start");
    }

    /** Cancelling the result lifts the limit. */
    CompletableFuture<?> closeAfter(Duration limit) {
        return CompletableFuture.runAsync(
                this::close, CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS, Runnable::run));
    }

    /** A path that is too long for a socket's address goes through a link, which slows the launcher by an eighth. */
    private void connect(Path socket) throws IOException {
        if (socket.toString().getBytes(UTF_8).length <= LONGEST_ADDRESS) {
            channel.connect(UnixDomainSocketAddress.of(socket));
            return;
        }
        Path folder = Files.createTempDirectory("madrigal");
        try {
            channel.connect(UnixDomainSocketAddress.of(Files.createSymbolicLink(folder.resolve("socket"), socket)));
        } finally {
            Folders.delete(folder);
        }
    }

    private void awaitGreeting() throws IOException, Failure {
        try {
            send(ByteBuffer.allocate(Integer.BYTES).putInt(Request.VERSION).flip());
        } catch (IOException refusedAlready) {
            // The reason can still be read.
        }
        byte kind = in.readByte();
        String refusal = new String(in.readNBytes(in.readInt()), UTF_8);
        if (kind != Frame.READY) {
            throw new Failure(refusal.replaceFirst("^madrigal: ", ""));
        }
    }

    void send(ByteBuffer bytes) throws IOException {
        channel.write(bytes);
    }

    /** Sends the request, and then does as {@link #relay}. */
    OptionalInt run(Request request) throws Failure {
        try {
            send(request.encode());
        } catch (IOException ended) {
            return OptionalInt.empty();
        }
        return relay();
    }

    /** Copies the output as it comes, and returns the exit status. Empty if the connection ended before that. */
    OptionalInt relay() throws Failure {
        try {
            for (byte kind = in.readByte(); kind != Frame.EXIT; kind = in.readByte()) {
                StandardStream stream = kind == Frame.OUT ? StandardStream.OUT : StandardStream.ERR;
                if (!stream.write(in.readNBytes(in.readInt()))) {
                    return OptionalInt.of(BROKEN_PIPE);
                }
            }
            return OptionalInt.of(in.readInt());
        } catch (IOException ended) {
            return OptionalInt.empty();
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            System.err.println(Failure.line("cannot close the control socket: " + e.getMessage()));
        }
    }
}
