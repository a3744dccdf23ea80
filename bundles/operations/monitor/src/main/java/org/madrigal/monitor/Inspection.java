package org.madrigal.monitor;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.madrigal.api.Request;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A sweep as one run of a {@link Check} sees it. Only the first report on a port counts. With shards, what is asked or reported
 * of another instance's nodes is ignored, so a check need not know of them. A detail is cut to 1,000 characters.
 */
@ProviderType
public interface Inspection {
    /** As {@link Subnet#uri}. */
    String uri();

    Depth depth();

    /** When the counters had been read. It is the same for all checks of one sweep, which can share work by it. */
    Instant time();

    /** Whether nobody asked for this sweep. A check may then start slow work of its own, for later sweeps to report. */
    boolean isBackground();

    /** Whether the fabric is simulated from a dump, so that only its nodes, cables and rates are those of a real one. */
    boolean isCopy();

    /** The findings of this check's kind that earlier sweeps left. */
    List<Finding> standing();

    /** As {@link Snapshot#topology}: it has what is down or silent too. */
    Topology topology();

    /** As {@link Snapshot#ports}. */
    List<PortStatus> ports();

    /** As {@link Subnet#plan}. */
    Optional<Topology> plan();

    /** The port's errors within the configured window, without those that rise on healthy links too. */
    long recentErrors(Port port);

    /** How often the port's link went down within the configured window. */
    long recentFlaps(Port port);

    /** How long every sweep has read the port's counters, up to this one. It starts anew with the monitor. */
    Duration watched(Port port);

    /**
     * Says at which ports this run can tell whether the fault is there. An earlier finding whose near end is another port is not
     * cleared: it stands, marked as not seen. Without this call, a run can tell at the ports that answered in this sweep.
     */
    void judgesOnly(Predicate<Port> seen);

    /**
     * Says why this run has too little to go by, so that its silence is no proof of health. It is no failure:
     * {@link Snapshot#skipped} lists it. What the run reports or clears is not changed.
     */
    void cannotTell(String why);

    /**
     * Says that this run failed to see something that it should have, so that {@link Snapshot#incomplete} lists it and no verdict
     * is a pass. What the run reports or clears is not changed.
     */
    void missed(String what);

    /**
     * Says that this run went only by what a discovery finds. Its result then serves for the {@linkplain Depth#ROUTINE routine}
     * sweeps until the next discovery, and the check is not run in them.
     */
    void holdsUntilDiscovery();

    /** Makes what this run reports a finding only once every run has reported it for so long. */
    void grace(Duration time);

    /**
     * Sends a Get to a node's LID once {@link Check#run} has returned, within the monitor's window, rate and timeouts. The
     * consumer runs as that method does, and may report and ask further. It is not called for a node that lacks the attribute.
     * Nor is it for one that cannot be reached or gives no good answer, whose earlier findings then stand.
     *
     * @throws IllegalArgumentException for another method, since a sweep changes nothing
     * @throws IllegalStateException past 1,000,000 requests in one run
     */
    <T> void ask(Node node, Request<T> request, Consumer<T> answer);

    /**
     * Has the sweep wait for work that the check does itself, which adds {@code limit} to the check's time. That delays all
     * sweeps, so keep it out of a {@link Depth#ROUTINE} one. The consumer runs as that of {@link #ask} does. If the work fails,
     * the check is incomplete; if the check is cut short, the work is cancelled.
     *
     * @throws IllegalArgumentException if the limits of one run come to more than ten minutes
     */
    <T> void await(CompletableFuture<T> work, Duration limit, Consumer<T> then);

    /** A fault of a whole node. It has one finding of a kind, so put several faults into one detail. */
    Report report(Node node, String detail);

    /** A fault that a port shows. The finding names the other end of its cable too. */
    Report report(Port port, String detail);

    /** A fault of a cable, which is one finding whichever end is given. */
    Report reportLink(Port end, String detail);

    /** A fault of the whole subnet, which shows at this port. Every shard reports it. */
    Report reportSubnet(Port port, String detail);

    /** A fault that has been reported, and what follows from it. */
    @ProviderType
    interface Report {
        /** Adds to {@link Finding#affected}. */
        void affects(Port endPort);

        /** Makes the finding of this kind on the port's cable, if there is one, an {@linkplain Finding#cause effect} of this one. */
        void explains(String kind, Port port);
    }
}
