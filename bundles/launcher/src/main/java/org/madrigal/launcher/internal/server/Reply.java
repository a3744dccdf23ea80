package org.madrigal.launcher.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.runtime.internal.hosting.Workers;

/** The launcher's standard streams, seen from the instance. Nothing is buffered: a slow reader slows the command. */
public final class Reply {
    public final PrintStream out = plain(Frame.OUT);
    public final PrintStream err = plain(Frame.ERR);

    /** Standard output with its control sequences, for a console. */
    final OutputStream screen = frames(Frame.OUT, this::writeUninterruptibly);

    private final WritableByteChannel channel;
    private final AtomicLong errorBytes = new AtomicLong();

    private interface FrameWriter {
        void write(ByteBuffer frame) throws IOException;
    }

    public Reply(WritableByteChannel channel) {
        this.channel = channel;
    }

    /** Greets a launcher of this release, and reads what it asks. */
    public Request greet(DataInputStream in, int maxBytes) throws IOException, Failure {
        if (in.readInt() != Request.VERSION) {
            throw new Failure("the running instance is of another release: stop and start it");
        }
        write(Frame.of(Frame.READY, 0));
        return Request.readFrom(in, maxBytes);
    }

    /** One line, in one frame. */
    void say(String message) {
        err.writeBytes((Failure.line(message) + "\n").getBytes(UTF_8));
    }

    /** Reports the failure, and returns the exit status. */
    public int fail(Failure failure) {
        say(String.valueOf(failure.getMessage()));
        return 1;
    }

    /** A process keeps only the low byte of its status, which must not make a failure a success. */
    public static int processStatus(int status) {
        return status == 0 ? 0 : Math.max(1, status & 0xFF);
    }

    /** Tells of a command that failed and has not said why, that is, has added nothing to {@link #errorBytes}. */
    public void explain(int status, long errorBytesBefore, Supplier<String> maskedLine) {
        if (status != 0 && errorBytes() == errorBytesBefore) {
            say(maskedLine.get() + " ended with status " + status);
        }
    }

    public long errorBytes() {
        return errorBytes.get();
    }

    public void exit(int status) throws IOException {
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
