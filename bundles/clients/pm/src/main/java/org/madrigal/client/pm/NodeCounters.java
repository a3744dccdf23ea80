package org.madrigal.client.pm;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.MadException;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The counters of one node. Wherever a port number goes, {@link Counter#ALL_PORTS} means all of them: by one request if
 * the agent has AllPortSelect, and otherwise by one for each port, in turn.
 *
 * <p>It is immutable and needs no closing. A future fails with the {@link MadException} of the first request that
 * fails, and cancelling it cancels what is outstanding.
 */
@ProviderType
public interface NodeCounters {
    PmCapabilities capabilities();

    /** The numbers of the ports that have counters, asked of the node's SMA. Port 0 is one only if it is enhanced. */
    CompletableFuture<List<Integer>> ports();

    /** Every counter that the agent keeps and no other, each at its widest, by as few requests as that takes. */
    CompletableFuture<Map<Counter, Reading>> read(int port);

    /**
     * Clears those of these counters that the agent keeps. Where there are 64-bit traffic counters the 32-bit ones are
     * not selected, since some hardware keeps one register for both.
     */
    CompletableFuture<Void> clear(int port, Set<Counter> counters);

    /**
     * PortCounters as the agent gives it, whatever it keeps. Several ports give a sum that stops at each field's
     * maximum, with PortSelect 255.
     *
     * @param ports at least one
     */
    CompletableFuture<PortCounters> readBasic(List<Integer> ports);

    /** PortCountersExtended, in the same way as {@link #readBasic}. */
    CompletableFuture<PortCountersExtended> readExtended(List<Integer> ports);

    /** Sets PortCounters with a mask of {@link Counter#basicSelect} bits. */
    CompletableFuture<Void> clearBasic(int port, int selectMask);

    /** Sets PortCountersExtended with a mask of {@link Counter#extendedSelect} bits. */
    CompletableFuture<Void> clearExtended(int port, int selectMask);
}
