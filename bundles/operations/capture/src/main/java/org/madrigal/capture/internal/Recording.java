package org.madrigal.capture.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.agent.Snooper;
import org.madrigal.capture.Captures;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One capture: a snooper that appends to a file. */
final class Recording implements Snooper, Captures.Capture {
    private static final Logger LOG = LoggerFactory.getLogger(Recording.class);

    private final Path file;
    private final SeekableByteChannel channel;
    private final Predicate<Packet> wanted;
    private final long maxBytes;
    private final AtomicReference<Runnable> withdrawal = new AtomicReference<>(() -> {});
    private long packets;
    private long bytes;
    private @Nullable String ending;

    Recording(Path file, SeekableByteChannel channel, Predicate<Packet> wanted, long maxBytes) {
        this.file = file;
        this.channel = channel;
        this.wanted = wanted;
        this.maxBytes = maxBytes;
    }

    /** The argument publishes this snooper, and gives what withdraws it. */
    void start(Supplier<Runnable> publish) throws IOException {
        try {
            append(Pcap.fileHeader());
        } catch (IOException e) {
            channel.close();
            throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
        }
        withdrawal.set(publish.get());
        if (ending().isPresent()) {
            withdraw();
        }
    }

    @Override
    public void snoop(Packet packet) {
        if (wanted.test(packet) && !write(Pcap.record(packet))) {
            withdraw();
        }
    }

    @Override
    public void stop() {
        // First, since that hands over the packets that are still queued.
        withdraw();
        end("stopped");
    }

    @Override
    public Path file() {
        return file;
    }

    @Override
    public synchronized long packets() {
        return packets;
    }

    @Override
    public synchronized long bytes() {
        return bytes;
    }

    @Override
    public synchronized Optional<String> ending() {
        return Optional.ofNullable(ending);
    }

    /** Says whether the capture goes on. */
    private synchronized boolean write(ByteBuffer record) {
        if (ending != null) {
            return false;
        }
        if (bytes + record.remaining() > maxBytes) {
            end("reached its size limit");
            return false;
        }
        try {
            append(record);
            packets++;
            return true;
        } catch (IOException e) {
            end("cannot write: " + e.getMessage());
            return false;
        }
    }

    private synchronized void append(ByteBuffer data) throws IOException {
        while (data.hasRemaining()) {
            channel.write(data);
        }
        bytes += data.limit();
    }

    private synchronized void end(String why) {
        if (ending != null) {
            return;
        }
        ending = why;
        try (channel) {
            // A full disk may have taken part of a record.
            channel.truncate(bytes);
        } catch (IOException e) {
            LOG.warn("The capture {} may end in mid-packet", file, e);
        }
        LOG.info("The capture {} ended after {} packets: {}", file, packets, why);
    }

    private void withdraw() {
        withdrawal.getAndSet(() -> {}).run();
    }
}
