package org.madrigal.itests.kernel.vhca;

import java.util.List;
import java.util.Map;
import org.madrigal.wire.pm.Counter;

/**
 * The embedded fabric that the guest's adapters are on. It runs on the host, where it is fast, and a test in the guest calls
 * it through {@link FabricCalls}. Nodes are given by name, and an adapter's settings are those of its first port.
 */
public interface Fabric {
    /** Opens a {@code sim:} URI, with the SMA, PMA, SA and ping agents. */
    void open(String uri);

    /** Removes the adapters too. */
    void close();

    /** Gives the guest a device in the place of a node, and returns once the kernel has it. */
    void addAdapter(String device, String node, Trait... traits);

    void removeAdapter(String device);

    int lid(String node);

    long portGuid(String node);

    void plug(String node, int port, boolean plugged);

    /** Loses so many percent of all packets, but none of the guest's plain requests, which saquery sends only once. */
    void loseAllButRequests(double percent);

    void setCounter(String node, int port, Counter counter, long value);

    void setLid(String node, int lid);

    /** Replaces the first block of the P_Key table. */
    void setPKeys(String node, int... pKeys);

    void setMKey(String node, long key, int protectBits);

    /** Moves the built-in SM, which forgets all subscriptions. */
    void failOver(String node);

    /** The fabric's drops, by reason. */
    Map<String, Long> drops();

    /** Has a node ask the {@link TicketAgent} on another for tickets, with several requests in flight, until it is stopped. */
    void startAsking(String client, String server);

    /** The tickets that came, in no order. Throws if any request failed. */
    List<Integer> stopAsking();

    /** The queue pair that answers a node's one request to the {@link TicketAgent} on another, in a partition of the client's table. */
    int askOnce(String client, String server, int pKeyIndex);
}
