package org.madrigal.launcher.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;

/** The launcher's standard streams, seen from the instance. Nothing is buffered: a slow reader slows the command. */
final class Reply {
    final PrintStream out = stream(Frame.OUT);
    final PrintStream err = stream(Frame.ERR);

    private final WritableByteChannel channel;
    private long errorBytes;

    Reply(WritableByteChannel channel) {
        this.channel = channel;
    }

    void say(String message) {
        err.println(Failure.line(message));
    }

    synchronized long errorBytes() {
        return errorBytes;
    }

    synchronized void exit(int status) throws IOException {
        channel.write(ByteBuffer.allocate(Frame.HEADER_BYTES)
                .put(Frame.EXIT)
                .putInt(status)
                .flip());
    }

    private synchronized void send(byte kind, byte[] bytes, int offset, int length) throws IOException {
        if (kind == Frame.ERR) {
            errorBytes += length;
        }
        ByteBuffer frame = ByteBuffer.allocate(Frame.HEADER_BYTES + length);
        channel.write(frame.put(kind).putInt(length).put(bytes, offset, length).flip());
    }

    private PrintStream stream(byte kind) {
        OutputStream frames = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                send(kind, bytes, offset, length);
            }
        };
        return new PrintStream(new PlainText(frames), true, UTF_8);
    }
}
