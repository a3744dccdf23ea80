package org.madrigal.monitor;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.osgi.annotation.versioning.ProviderType;

/** The subnet behind one local port. */
@ProviderType
public interface Subnet {
    /** The local port's URI. */
    String uri();

    /** The last sweep that ended; empty before the first. */
    Optional<Snapshot> snapshot();

    /** Why the snapshot is old, in one line: the last attempt at a sweep failed, or the present one is far overdue. */
    Optional<String> problem();

    /** Why the last sweep could not be saved, as on a full disk; empty if it was. {@link #warnings} has it too. */
    Optional<String> unsaved();

    /** What an operator should know though sweeps go on, such as a damaged state file. Each is one line. */
    List<String> warnings();

    /**
     * Discovers and sweeps now, or after the sweep that is under way, so that the result shows all that happened before
     * the call. Callers that wait together share one sweep, and cancelling only ends the caller's wait. The future
     * completes on a worker thread, so a continuation that blocks holds up no sweep.
     */
    CompletableFuture<Snapshot> sweep();

    /** The same, but as a background sweep does it: with a discovery only if one is due or something has changed. */
    CompletableFuture<Snapshot> sweepCounters();

    /** The same as {@link #sweep}, but {@linkplain Depth#THOROUGH thorough}. */
    CompletableFuture<Snapshot> check();

    /** A port's recent samples, oldest first; none if the port is unknown. */
    List<Sample> history(Guid node, int port);

    /** The findings that were raised and cleared, oldest first. The oldest are dropped at a configured limit. */
    List<FindingEvent> events();

    /**
     * The cabling that sweeps are compared with. A plan that was saved from a sheet has no GUIDs, so it is empty before the first
     * sweep. Its nodes then have the GUIDs of those that they match, and the others made-up ones that start with 0xffffff.
     */
    Optional<Topology> plan();

    /** Stores a plan in place of the last. The next sweep is compared with it. This blocks until it is on disk. */
    void savePlan(Topology plan) throws IOException;

    /** Deletes the plan, if there is one. */
    void deletePlan() throws IOException;

    /**
     * Drops the cables and nodes that are gone, and so their findings and totals, at the next sweep. As with the next two methods,
     * nothing is dropped if that sweep fails or finds the local port down.
     */
    void forgetMissing();

    /** The same for one node: those of its cables that are gone, and if it is gone itself, its totals. */
    void forget(Guid node);

    /** Drops the cables that are seen to be down, and what only they lead to. Silent nodes and all totals stay. */
    void forgetDownCables();

    /** Those in force now, oldest first. */
    List<Mute> mutes();

    /** One of the {@link #mutes} that covers the finding. */
    Optional<Mute> muteOf(Finding finding);

    /**
     * Adds a mute for a place, a kind or both. Like the next two methods, it blocks until the change is on disk.
     *
     * @throws IllegalArgumentException with neither place nor kind, a time that has passed or a bad reason, or past 10,000 mutes
     */
    Mute mute(Optional<End> node, Optional<String> kind, Instant until, String reason) throws IOException;

    /** Mutes a finding with no end, for whenever it has the detail that it has now. */
    Mute accept(Finding finding, String reason) throws IOException;

    /** Returns false if no mute in force has this id. */
    boolean unmute(int id) throws IOException;
}
