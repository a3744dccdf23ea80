package org.madrigal.client.sa;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.ServiceRecord;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Asks the subnet administrator of a port's fabric. No method blocks, and any thread may call them.
 *
 * <p>A query is tried three times, for 1, 2 and 4 seconds, and follows an SM that has moved. Its future fails with a
 * {@link MadException}, and cancelling it cancels the query. Only {@link #join}, {@link #register} and {@link
 * #subscribe} change anything on the fabric. What a bundle holds is released when it stops or gives up this service.
 */
@ProviderType
public interface SaClient {
    /** The one record that matches, or empty if none does. If several do, the SA refuses. */
    <A extends Attribute<A>> CompletableFuture<Optional<A>> get(MadPort port, Query<A> query);

    /** Every record that matches. */
    <A extends Attribute<A>> CompletableFuture<Table<A>> table(MadPort port, Query<A> query);

    /** A reversible path from this port to the one with that GUID, or empty if the SA knows of none. */
    CompletableFuture<Optional<PathRecord>> path(MadPort port, Guid destination);

    /** The service level of the path from this port to each LID, by one query; or with a GUID, to that port's alone. */
    default CompletableFuture<Map<Lid, Integer>> serviceLevels(MadPort port, Optional<Guid> only) {
        Gid local = port.local().map(LocalPort::gid).orElse(Gid.ZERO);
        Query<PathRecord> all = Query.of(PathRecord.TYPE)
                .where(PathRecord.SGID, local)
                .where(PathRecord.PATH_COUNT, 1)
                .where(PathRecord.REVERSIBLE, 1);
        CompletableFuture<Table<PathRecord>> paths = table(
                port,
                only.map(guid -> all.where(PathRecord.DGID, Gid.of(local.prefix(), guid)))
                        .orElse(all));
        CompletableFuture<Map<Lid, Integer>> levels = paths.thenApply(found -> found.records().stream()
                .collect(Collectors.toUnmodifiableMap(
                        path -> path.get(PathRecord.DLID),
                        path -> path.get(PathRecord.SL),
                        (first, further) -> first)));
        var unused = levels.whenComplete((done, failure) -> paths.cancel(false));
        return levels;
    }

    /**
     * Paths from any of the sources to any of the destinations.
     *
     * @param query what the paths must be like; the numbers of GIDs are filled in
     * @param sources 1 to 255, as are the destinations. OpenSM takes 11 GIDs in all
     */
    CompletableFuture<Table<PathRecord>> paths(
            MadPort port, Query<MultiPathRecord> query, List<Gid> sources, List<Gid> destinations);

    /**
     * Joins a multicast group, or creates it if the query has enough fields. The port leaves once the last hold that
     * needs that kind of membership is released.
     *
     * @param group must name the MGID. By default, this port joins as a full member
     * @throws IllegalArgumentException if it names no multicast GID
     * @throws IllegalStateException if the client keeps too many holds, as for the other two kinds
     */
    Hold<McMemberRecord> join(MadPort port, Query<McMemberRecord> group);

    /**
     * Registers a service, and renews its lease when a third of it has passed.
     *
     * @param service must name the ID. By default it is this port's, in the default partition, with no end to its lease
     * @throws IllegalArgumentException if it names no ID, or a lease of 0
     */
    Hold<ServiceRecord> register(MadPort port, Query<ServiceRecord> service);

    /** Has the notices that the subscription covers reported to every {@link ReportListener}. */
    Hold<InformInfo> subscribe(MadPort port, InformInfo subscription);

    /** The same, and until the hold ends this listener hears the reports that this subscription covers, and no others. */
    Hold<InformInfo> subscribe(MadPort port, InformInfo subscription, ReportListener listener);
}
