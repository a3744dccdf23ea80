package org.madrigal.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** One connection to the gateway, which can do what the library never would. */
final class Program implements AutoCloseable {
    private final SocketChannel channel;

    record Reply(int result, String text) {}

    Program(Path socket) throws IOException {
        channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    }

    Reply hello(String name, String port, String node) throws IOException {
        return call(Frames.hello(CallParser.VERSION, name + "\0" + port + "\0" + node + "\0"));
    }

    Reply call(byte[] frame) throws IOException {
        write(frame);
        ByteBuffer header = read(8);
        return new Reply(
                header.getInt(),
                StandardCharsets.UTF_8.decode(read(header.getInt())).toString());
    }

    int succeed(byte[] frame) throws IOException {
        int result = call(frame).result();
        assertThat(result).isNotNegative();
        return result;
    }

    void write(byte[] bytes) throws IOException {
        channel.write(ByteBuffer.wrap(bytes));
    }

    ByteBuffer read(int count) throws IOException {
        ByteBuffer bytes = Frames.buffer(count);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes) < 0) {
                throw new EOFException();
            }
        }
        return bytes.flip();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
