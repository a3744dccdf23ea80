package org.madrigal.launcher.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.runtime.internal.hosting.Workers;

/** The launcher's standard streams, seen from the instance. Nothing is buffered: a slow reader slows the command. */
final class Reply {
    final PrintStream out = plain(Frame.OUT);
    final PrintStream err = plain(Frame.ERR);

    /** Standard output with its control sequences, for a console. */
    final OutputStream screen = frames(Frame.OUT, this::writeUninterruptibly);

    private final WritableByteChannel channel;
    private final AtomicLong errorBytes = new AtomicLong();

    private interface FrameWriter {
        void write(ByteBuffer frame) throws IOException;
    }

    Reply(WritableByteChannel channel) {
        this.channel = channel;
    }

    void ready() throws IOException {
        write(Frame.of(Frame.READY, 0));
    }

    /** One line, in one frame. */
    void say(String message) {
        err.writeBytes((Failure.line(message) + "\n").getBytes(UTF_8));
    }

    /** Reports the failure, and returns the exit status. */
    int fail(Failure failure) {
        say(String.valueOf(failure.getMessage()));
        return 1;
    }

    long errorBytes() {
        return errorBytes.get();
    }

    void exit(int status) throws IOException {
        writeUninterruptibly(Frame.of(Frame.EXIT, status));
    }

    private synchronized void write(ByteBuffer frame) throws IOException {
        while (frame.hasRemaining()) {
            channel.write(frame);
        }
    }

    /** Ctrl-C in a console interrupts its command, and a channel closes when a thread that writes to it is interrupted. */
    private void writeUninterruptibly(ByteBuffer frame) throws IOException {
        Runnable writing = () -> {
            try {
                write(frame);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        try {
            CompletableFuture.runAsync(writing, Workers.SHARED).join();
        } catch (CompletionException e) {
            throw new IOException("the launcher has gone", e);
        }
    }

    private PrintStream plain(byte kind) {
        return new PrintStream(new PlainText(frames(kind, this::write)), true, UTF_8);
    }

    private OutputStream frames(byte kind, FrameWriter writer) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (kind == Frame.ERR) {
                    errorBytes.addAndGet(length);
                }
                writer.write(Frame.of(kind, bytes, offset, length));
            }
        };
    }
}
