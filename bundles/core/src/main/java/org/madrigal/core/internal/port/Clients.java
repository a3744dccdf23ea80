package org.madrigal.core.internal.port;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers a port's clients, so that a transaction ID can say whose it is. Any thread may use it. */
final class Clients {
    /** The number in the IDs of requests that are sent with no client. */
    static final int NONE = 0;

    static final int LIMIT = 0x7FFF;

    private final Map<Integer, Client> byNumber = new ConcurrentHashMap<>();
    private int last;

    /** Numbers go round, so that a new client does not hear the late responses of one that has just closed. */
    synchronized Client register(IntFunction<Client> factory) {
        if (byNumber.size() >= LIMIT) {
            throw new IllegalStateException("the port already has " + LIMIT + " clients");
        }
        do {
            last = last % LIMIT + 1;
        } while (byNumber.containsKey(last));
        Client client = factory.apply(last);
        byNumber.put(last, client);
        return client;
    }

    void remove(int number, Client client) {
        byNumber.remove(number, client);
    }

    @Nullable
    Client find(int number) {
        return byNumber.get(number);
    }
}
