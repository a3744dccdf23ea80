package org.madrigal.gateway.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A socket to a program, and its queue of unwritten bytes. Any thread may write, and a write never blocks. Only the
 * gateway's thread may read and close.
 */
final class Connection {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    /** The JDK copies all of a buffer for each write, however little the socket takes. */
    private static final int LONGEST_WRITE = 128 << 10;

    /** Roughly what the JVM adds to a queued buffer, so that a flood of short replies counts for what it costs. */
    private static final int BUFFER_OVERHEAD = 80;

    private final SocketChannel channel;
    private final SelectionKey key;
    private final MemoryBudget budget;
    private final CallParser parser = new CallParser();
    private final Deque<ByteBuffer> unwritten = new ArrayDeque<>();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private long held;
    private boolean takesReplies = true;
    private boolean closed;

    Connection(SocketChannel channel, SelectionKey key, MemoryBudget budget) {
        this.channel = channel;
        this.key = key;
        this.budget = budget;
    }

    /** Reads the available bytes that fit the buffer. Returns false at the end of the stream. */
    boolean read(ByteBuffer buffer) throws IOException {
        boolean open = channel.read(buffer.clear()) >= 0;
        buffer.flip();
        return open;
    }

    @Nullable
    Call nextCall(ByteBuffer input) throws IOException {
        int before = parser.held();
        Call call = parser.next(input);
        hold(parser.held() - before);
        return call;
    }

    void reply(int result) {
        reply(result, ByteBuffer.allocate(0));
    }

    /** Replies with an error. The preload library prints the text, unless it is empty. */
    void refuse(Errno errno, String text) {
        reply(-errno.code, StandardCharsets.UTF_8.encode(text));
    }

    synchronized void reply(int result, ByteBuffer content) {
        if (takesReplies) {
            write(ByteBuffer.allocate(2 * Integer.BYTES + content.remaining())
                    .order(ByteOrder.nativeOrder())
                    .putInt(result)
                    .putInt(content.remaining())
                    .put(content)
                    .flip());
        }
    }

    /** Stops replies. From now on the program reads MADs from this connection, and would mistake a reply for one. */
    synchronized void endReplies() {
        takesReplies = false;
    }

    synchronized void write(ByteBuffer bytes) {
        if (closed) {
            return;
        }
        unwritten.add(bytes);
        hold(bytes.capacity() + BUFFER_OVERHEAD);
        if (unwritten.size() == 1) {
            flush();
            if (!unwritten.isEmpty()) {
                key.selector().wakeup();
            }
        }
    }

    /** Writes as much as the socket takes. */
    synchronized void flush() {
        while (!unwritten.isEmpty() && writeWhole(unwritten.element())) {
            hold(-unwritten.remove().capacity() - BUFFER_OVERHEAD);
        }
        key.interestOps(SelectionKey.OP_READ | (unwritten.isEmpty() ? 0 : SelectionKey.OP_WRITE));
    }

    /** Charges bytes to this connection and the budget. A negative number returns them. */
    synchronized void hold(long bytes) {
        if (!closed) {
            held += bytes;
            budget.add(bytes);
        }
    }

    synchronized long held() {
        return held;
    }

    synchronized boolean isOpen() {
        return !closed;
    }

    void onClose(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    /** The clean-ups run outside the lock, since they wait for an event loop that may be about to write. */
    void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            hold(-held);
            closed = true;
            unwritten.clear();
        }
        cleanUps.forEach(Runnable::run);
        try {
            channel.close();
        } catch (IOException e) {
            LOG.debug("A program's socket did not close", e);
        }
    }

    private boolean writeWhole(ByteBuffer bytes) {
        try {
            for (int count = 1; count > 0 && bytes.hasRemaining(); bytes.position(bytes.position() + count)) {
                count = channel.write(bytes.slice(bytes.position(), Math.min(bytes.remaining(), LONGEST_WRITE)));
            }
            return !bytes.hasRemaining();
        } catch (IOException programHasGone) {
            // Discard the bytes. The gateway's thread will see the end of the stream and close the connection.
            return true;
        }
    }
}
