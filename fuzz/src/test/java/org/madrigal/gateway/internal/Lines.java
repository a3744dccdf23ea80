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
import java.util.ArrayList;
import java.util.List;

/**
 * Connections that the caller's thread serves in place of the {@link Server}'s, so that coverage follows from the input
 * alone. Their replies go to real sockets, which nobody reads.
 */
final class Lines implements AutoCloseable {
    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final List<Sessions.Session> open = new ArrayList<>();

    Lines(Path folder, Sessions sessions, int count) throws IOException {
        var address = UnixDomainSocketAddress.of(folder.resolve("socket"));
        listener.bind(address);
        var budget = new MemoryBudget(() -> {});
        for (int i = 0; i < count; i++) {
            SocketChannel channel = SocketChannel.open(address);
            SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            open.add(sessions.open(new Connection(channel, key, budget)));
        }
        Files.delete(address.getPath());
    }

    /** No bytes end the stream. */
    void write(int line, ByteBuffer bytes) throws IOException {
        Sessions.Session session = open.get(line);
        Connection connection = session.connection;
        if (!connection.isOpen() || !bytes.hasRemaining()) {
            connection.close();
            return;
        }
        try {
            for (Call call = connection.nextCall(bytes); call != null; call = connection.nextCall(bytes)) {
                session.handle(call);
            }
        } catch (ProtocolException nonsense) {
            connection.close();
        }
    }

    @Override
    public void close() throws IOException {
        open.forEach(session -> session.connection.close());
        selector.close();
        listener.close();
    }
}
