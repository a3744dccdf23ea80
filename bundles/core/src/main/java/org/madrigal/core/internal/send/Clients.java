package org.madrigal.core.internal.send;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.core.internal.device.DevicePort;

/** Numbers a port's clients, so that a transaction ID can say whose it is. Any thread may use it. */
public final class Clients {
    /** The number in the IDs of requests that are sent with no client. */
    public static final int NONE = 0;

    static final int LIMIT = 0x7FFF;

    private final Map<Integer, UnmatchedListener> byNumber = new ConcurrentHashMap<>();
    private int last;

    /** A client, as the receiver of responses that match none of its sends. Called on the event loop. */
    public interface UnmatchedListener {
        boolean wantsUnmatched(DevicePort port);

        /** Returns false when the client's queue is full. */
        boolean offerUnmatched(Received response);
    }

    /** Numbers go round, so that a new client does not hear the late responses of one that has just closed. */
    public synchronized <C extends UnmatchedListener> C register(IntFunction<C> factory) {
        if (byNumber.size() >= LIMIT) {
            throw new IllegalStateException("the port already has " + LIMIT + " clients");
        }
        do {
            last = last % LIMIT + 1;
        } while (byNumber.containsKey(last));
        C client = factory.apply(last);
        byNumber.put(last, client);
        return client;
    }

    public void remove(int number, UnmatchedListener client) {
        byNumber.remove(number, client);
    }

    @Nullable
    UnmatchedListener find(int number) {
        return byNumber.get(number);
    }
}
