package org.madrigal.core.internal.receive;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.send.AtMostOnce;
import org.madrigal.core.internal.send.SendPath;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/**
 * Knows a Set that comes again, so that it runs once and its repeats get the first one's reply. A repeat has the sender,
 * class, transaction ID and content of the first.
 */
public final class ReplyCache implements SendPath.ResponseListener {
    /** For the Sets that await their replies, and again for the answered ones. Past it the oldest is forgotten. */
    static final int LIMIT = 65_536;

    static final long BYTE_LIMIT = 64 << 20;
    static final Duration MEMORY = Duration.ofMinutes(1);

    private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final EventLoop loop;
    private final Map<Key, Seen> running = new LinkedHashMap<>();
    private final Map<Key, Seen> answered = new LinkedHashMap<>();
    private long replyBytes;
    private EventLoop.@Nullable Timer sweep;

    /** A Set that has come before. It has no reply while it runs, or if its agent gave none. */
    record Seen(long checksum, long expiry, @Nullable Mad reply) {}

    public ReplyCache(EventLoop loop) {
        this.loop = loop;
    }

    /** Busy and a redirect say that the Set has not run, so its sender may try again. */
    @Override
    public void responding(DevicePort port, Mad response, Address destination) {
        if (running.isEmpty()) {
            return;
        }
        Key key = Key.of(port, response, destination);
        Seen request = running.remove(key);
        if (request != null && !response.status().isBusy() && !response.status().isRedirect()) {
            answered.put(key, new Seen(request.checksum(), expiry(), response));
            replyBytes += response.length();
            forgetOldest(answered, oldest -> answered.size() > LIMIT || replyBytes > BYTE_LIMIT);
        }
    }

    public void close() {
        if (sweep != null) {
            sweep.cancel();
        }
    }

    /** Returns the request that this one repeats. Otherwise it returns null, and a Set counts as running. */
    @Nullable
    Seen admit(DevicePort port, Received request) {
        Mad mad = request.mad();
        // A sender that never sets the ID means each of its Sets.
        if (!AtMostOnce.appliesTo(mad) || (int) mad.transactionId() == 0) {
            return null;
        }
        Key key = Key.of(port, mad, request.source());
        long checksum = checksumOf(mad);
        Seen earlier = answered.get(key);
        if (earlier != null && earlier.checksum() == checksum) {
            return earlier;
        }
        release(answered.remove(key));
        earlier = running.remove(key);
        running.put(key, new Seen(checksum, expiry(), null));
        forgetOldest(running, oldest -> running.size() > LIMIT);
        sweepLater();
        return earlier != null && earlier.checksum() == checksum ? earlier : null;
    }

    /** The request has reached no agent, so a repeat of it may run. */
    void forget(DevicePort port, Received request) {
        if (AtMostOnce.appliesTo(request.mad())) {
            running.remove(Key.of(port, request.mad(), request.source()));
        }
    }

    private long expiry() {
        return loop.nanoTime() + MEMORY.toNanos();
    }

    private void sweepLater() {
        if (sweep == null && !(running.isEmpty() && answered.isEmpty())) {
            sweep = loop.schedule(SWEEP_NANOS, () -> {
                long now = loop.nanoTime();
                forgetOldest(running, oldest -> oldest.expiry() - now <= 0);
                forgetOldest(answered, oldest -> oldest.expiry() - now <= 0);
                sweep = null;
                sweepLater();
            });
        }
    }

    private void forgetOldest(Map<Key, Seen> requests, Predicate<Seen> whileTrue) {
        for (Iterator<Seen> inOrder = requests.values().iterator(); inOrder.hasNext(); ) {
            Seen oldest = inOrder.next();
            if (!whileTrue.test(oldest)) {
                return;
            }
            inOrder.remove();
            release(oldest);
        }
    }

    private void release(@Nullable Seen forgotten) {
        Mad reply = forgotten == null ? null : forgotten.reply();
        replyBytes -= reply == null ? 0 : reply.length();
    }

    private static long checksumOf(Mad request) {
        var bytes = ByteBuffer.allocate(request.length());
        request.writeTo(bytes);
        var checksum = new CRC32C();
        checksum.update(bytes.flip());
        return checksum.getValue();
    }

    /** A directed-route SMP has no sender's address. Its path, which is part of its content, stands for that. */
    private record Key(DevicePort port, Lid lid, @Nullable Gid gid, int qp, int classId, long transactionId) {
        static Key of(DevicePort port, Mad mad, Address peer) {
            Grh grh = peer.grh();
            return new Key(
                    port,
                    mad.isDirected() ? Lid.PERMISSIVE : peer.lid(),
                    grh == null ? null : grh.remote(),
                    peer.qp(),
                    mad.madClass().id(),
                    mad.transactionId());
        }
    }
}
