package org.madrigal.agent.sa.internal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.smp.LinearForwardingTable;

/** Finds paths by following the forwarding tables. All are in the default partition and on service level 0. */
record PathFinder(Sweep sweep, MulticastGroups groups) {
    private static final int DEFAULT_PARTITION = 0xFFFF;
    private static final int FULL_MEMBER = 0x8000;
    private static final int MAX_HOPS = 64;
    private static final int GID_BYTES = 16;

    /** @param justOne true for a Get, which takes the first path and is not refused when there are several */
    Stream<PathRecord> find(Query<PathRecord> query, boolean justOne) {
        PathParameters.Fields.PATH.validate(query);
        Optional<Gid> group = query.get(PathRecord.DGID).filter(Gid::isMulticast);
        if (group.isPresent()) {
            return groups.group(group.get()).map(found -> toGroup(query, found)).stream();
        }
        List<EndPort> sources = ends(query, PathRecord.SGID, PathRecord.SLID);
        List<EndPort> destinations = ends(query, PathRecord.DGID, PathRecord.DLID);
        long bytes = (long) sources.size() * destinations.size() * PathRecord.TYPE.size();
        SaStatusException.unless(justOne || bytes <= SaRequest.MAX_TABLE_BYTES, SaStatus.NO_RESOURCES);
        if (!isOffered(query, PathRecord.P_KEY, PathRecord.SL)) {
            return Stream.empty();
        }
        // The number of pairs is limited, or a Get that matches no path would block the SA for a long time.
        return pairs(sources, destinations)
                .limit(SaRequest.MAX_TABLE_BYTES / PathRecord.TYPE.size())
                .flatMap(pair -> path(pair, query, PathParameters.Fields.PATH, query.get(PathRecord.DLID)).stream())
                .map(path -> withQueriedSlid(query, path))
                .limit(justOne ? 1 : Long.MAX_VALUE);
    }

    void answerMulti(SaRequest request) {
        Query<MultiPathRecord> query = request.query(MultiPathRecord.TYPE);
        SaStatusException.unless(request.mad().isRmpp(), SaStatus.INVALID_REQUEST);
        SaStatusException.unless(
                query.names(MultiPathRecord.SGID_COUNT) && query.names(MultiPathRecord.DGID_COUNT),
                SaStatus.TOO_FEW_COMPONENTS);
        PathParameters.Fields.MULTIPATH.validate(query);
        var gids = ByteBuffer.wrap(request.mad().data().toByteArray());
        int sourceCount = query.values().get(MultiPathRecord.SGID_COUNT);
        int destinationCount = query.values().get(MultiPathRecord.DGID_COUNT);
        int length = MultiPathRecord.TYPE.size() + (sourceCount + destinationCount) * GID_BYTES;
        SaStatusException.unless(
                sourceCount > 0 && destinationCount > 0 && gids.remaining() >= length, SaStatus.INVALID_REQUEST);
        gids.position(MultiPathRecord.TYPE.size());
        List<EndPort> sources = read(gids, sourceCount);
        List<EndPort> destinations = read(gids, destinationCount);
        request.answer(
                PathRecord.TYPE,
                pairs(sources, destinations)
                        .filter(pair -> isOffered(query, MultiPathRecord.P_KEY, MultiPathRecord.SL))
                        .flatMap(pair -> path(pair, query, PathParameters.Fields.MULTIPATH, Optional.empty()).stream())
                        .limit(query.get(MultiPathRecord.PATH_COUNT).orElse(MultiPathRecord.PATH_COUNT.max())));
    }

    private record Pair(EndPort source, EndPort destination) {}

    private static Stream<Pair> pairs(List<EndPort> sources, List<EndPort> destinations) {
        return sources.stream()
                .flatMap(source -> destinations.stream().map(destination -> new Pair(source, destination)));
    }

    private List<EndPort> read(ByteBuffer gids, int count) {
        return Stream.generate(() -> new Gid(gids.getLong(), gids.getLong()))
                .limit(count)
                .map(gid -> sweep.port(gid).orElseThrow(() -> new SaStatusException(SaStatus.INVALID_GID)))
                .toList();
    }

    private List<EndPort> ends(Query<PathRecord> query, Field<PathRecord, Gid> gid, Field<PathRecord, Lid> lid) {
        if (!query.names(gid)) {
            return sweep.ports(query, lid).toList();
        }
        Optional<EndPort> byGid = query.get(gid).flatMap(sweep::port);
        Optional<EndPort> byLid = query.names(lid) ? query.get(lid).flatMap(sweep::port) : byGid;
        if (byGid.isEmpty() || byLid.isEmpty()) {
            return List.of();
        }
        SaStatusException.unless(byGid.equals(byLid), SaStatus.INVALID_REQUEST);
        return List.of(byGid.get());
    }

    private static <A extends Attribute<A>> boolean isOffered(Query<A> query, IntField<A> pKey, IntField<A> level) {
        return (query.get(pKey).orElse(DEFAULT_PARTITION) | FULL_MEMBER) == DEFAULT_PARTITION
                && query.get(level).orElse(0) == 0;
    }

    private <A extends Attribute<A>> Optional<PathRecord> path(
            Pair pair, Query<A> query, PathParameters.Fields<A> fields, Optional<Lid> named) {
        Lid target = named.orElse(pair.destination().lid());
        return follow(pair, target)
                .flatMap(limit -> fields.select(query, limit))
                .map(parameters -> PathParameters.Fields.PATH
                        .write(PathRecord.TYPE.builder(), parameters)
                        .set(PathRecord.DGID, pair.destination().gid())
                        .set(PathRecord.SGID, pair.source().gid())
                        .set(PathRecord.DLID, target)
                        .set(PathRecord.SLID, pair.source().lid())
                        .set(PathRecord.REVERSIBLE, 1)
                        .set(PathRecord.P_KEY, DEFAULT_PARTITION)
                        .build());
    }

    /** The parameters of the path's weakest link. Empty if the forwarding tables do not reach the destination. */
    private Optional<PathParameters> follow(Pair pair, Lid target) {
        EndPort at = pair.source();
        if (at.equals(pair.destination())) {
            PathParameters own = PathParameters.of(at, at.number());
            return Optional.of(new PathParameters(own.mtu(), own.rate(), 0));
        }
        PathParameters weakest = null;
        for (int hop = 0; hop < MAX_HOPS && (hop == 0 || at.isSwitch()); hop++) {
            int exit = at.isSwitch() ? exitPort(at, target) : at.number();
            Sweep.PeerPort far = sweep.peer(at, exit).orElse(null);
            if (far == null) {
                break;
            }
            PathParameters link = PathParameters.of(at, exit).and(PathParameters.of(far.owner(), far.port()));
            weakest = weakest == null ? link : weakest.and(link);
            at = far.owner();
            if (at.equals(pair.destination())) {
                return Optional.of(weakest);
            }
        }
        return Optional.empty();
    }

    private static int exitPort(EndPort at, Lid target) {
        return at.node()
                .read(NodeHardware.Table.LINEAR_FORWARDING, 0, target.value() / LinearForwardingTable.ENTRIES)
                .get(target.value() % LinearForwardingTable.ENTRIES);
    }

    /** Puts the query's SLID in the path, since with LMC it need not be the source's base LID. */
    private static PathRecord withQueriedSlid(Query<PathRecord> query, PathRecord path) {
        return query.get(PathRecord.SLID)
                .map(lid -> path.with(PathRecord.SLID, lid))
                .orElse(path);
    }

    private static PathRecord toGroup(Query<PathRecord> query, McMemberRecord group) {
        return PathParameters.Fields.PATH
                .write(query.values().toBuilder(), PathParameters.Fields.GROUP.read(group))
                .set(PathRecord.DLID, group.get(McMemberRecord.MLID))
                .set(PathRecord.P_KEY, group.get(McMemberRecord.P_KEY))
                .set(PathRecord.TRAFFIC_CLASS, group.get(McMemberRecord.TRAFFIC_CLASS))
                .set(PathRecord.SL, group.get(McMemberRecord.SL))
                .set(PathRecord.FLOW_LABEL, group.get(McMemberRecord.FLOW_LABEL))
                .set(PathRecord.HOP_LIMIT, group.get(McMemberRecord.HOP_LIMIT))
                .build();
    }
}
