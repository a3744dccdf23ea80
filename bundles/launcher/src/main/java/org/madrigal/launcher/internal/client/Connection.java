package org.madrigal.launcher.internal.client;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Settings;

/** A connection to an instance's control socket, good for one request. */
final class Connection implements Closeable {
    /** Enough for a first boot under software emulation. */
    private static final Duration BOOT_LIMIT = Duration.ofMinutes(10);

    /** What a shell reports of a program that SIGPIPE ended. */
    private static final int BROKEN_PIPE = 141;

    private static final int LONGEST_ADDRESS = 100;

    private final SocketChannel channel;
    private final Home home;

    interface Liveness {
        boolean isAlive() throws IOException;
    }

    private Connection(SocketChannel channel, Home home) {
        this.channel = channel;
        this.home = home;
    }

    /** Connects as soon as the instance has booted. Empty if it is not alive. */
    static Optional<Connection> await(Home home, Liveness instance) throws IOException, InterruptedException, Failure {
        long start = System.nanoTime();
        while (instance.isAlive()) {
            try {
                return Optional.of(new Connection(connect(home.resolve(Settings.SOCKET)), home));
            } catch (SocketException notListening) {
                if (System.nanoTime() - start > BOOT_LIMIT.toNanos()) {
                    throw new Failure("the instance does not answer; see " + home.log());
                }
                Thread.sleep(25);
            }
        }
        return Optional.empty();
    }

    /** A path that is too long for a socket's address goes through a link, which slows the launcher by an eighth. */
    private static SocketChannel connect(Path socket) throws IOException {
        if (!Files.exists(socket)) {
            throw new SocketException(socket + " is absent");
        }
        if (socket.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_ADDRESS) {
            return SocketChannel.open(UnixDomainSocketAddress.of(socket));
        }
        Path folder = Files.createTempDirectory("madrigal");
        try {
            Path link = Files.createSymbolicLink(folder.resolve("socket"), socket);
            return SocketChannel.open(UnixDomainSocketAddress.of(link));
        } finally {
            Folders.delete(folder);
        }
    }

    /** Copies the output as it comes, and returns the exit status. */
    int run(Request request, OutputStream out, OutputStream err) throws IOException, Failure {
        request.writeTo(new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel))));
        DataInputStream in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        try {
            for (byte kind = in.readByte(); kind != Frame.EXIT; kind = in.readByte()) {
                if (!deliver(in.readNBytes(in.readInt()), kind == Frame.OUT ? out : err)) {
                    return BROKEN_PIPE;
                }
            }
            return in.readInt();
        } catch (EOFException | SocketException e) {
            throw new Failure("the instance stopped before it had answered; see " + home.log());
        }
    }

    private static boolean deliver(byte[] bytes, OutputStream stream) throws Failure {
        try {
            stream.write(bytes);
            return true;
        } catch (IOException e) {
            if ("Broken pipe".equals(e.getMessage())) {
                return false;
            }
            throw new Failure("cannot write the output: " + e.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
