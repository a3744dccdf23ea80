package org.madrigal.agent.sa.internal;

import static org.madrigal.wire.sa.McMemberRecord.JOIN_STATE;
import static org.madrigal.wire.sa.McMemberRecord.MGID;
import static org.madrigal.wire.sa.McMemberRecord.MLID;
import static org.madrigal.wire.sa.McMemberRecord.PORT_GID;
import static org.madrigal.wire.sa.McMemberRecord.PROXY_JOIN;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.sa.SaStatus;

/** Multicast groups and their members. They are only records: the embedded fabric carries no multicast. */
final class MulticastGroups {
    static final int MAX_MEMBERSHIPS = 1 << 20;
    static final int FIRST_MLID = 0xC000;
    private static final int MLIDS = 0x3FFF;
    private static final int FULL = McMemberRecord.FULL_MEMBER | McMemberRecord.SEND_ONLY_FULL_MEMBER;
    private static final int LINK_LOCAL = 2;
    private static final List<Field<McMemberRecord, ?>> TO_CREATE = List.of(
            McMemberRecord.Q_KEY,
            McMemberRecord.TRAFFIC_CLASS,
            McMemberRecord.P_KEY,
            McMemberRecord.SL,
            McMemberRecord.FLOW_LABEL);

    /** The default partition's IPoIB broadcast group, which OpenSM creates at its start and never deletes. */
    private static final McMemberRecord BROADCAST = PathParameters.Fields.GROUP
            .write(McMemberRecord.TYPE.builder(), new PathParameters(4, 3, PathParameters.LIFETIME))
            .set(MGID, Gid.parse("ff12:401b:ffff::ffff:ffff"))
            .set(MLID, Lid.of(FIRST_MLID))
            .set(McMemberRecord.Q_KEY, 0x0B1B)
            .set(McMemberRecord.P_KEY, 0xFFFF)
            .set(McMemberRecord.SCOPE, LINK_LOCAL)
            .build();

    private final Subscriptions subscriptions;
    private final Map<Gid, Group> groups = new LinkedHashMap<>();
    private final BitSet mlids = new BitSet();
    private int memberships;

    private record Group(McMemberRecord record, Map<Guid, McMemberRecord> members) {}

    MulticastGroups(Subscriptions subscriptions) {
        this.subscriptions = subscriptions;
        add(BROADCAST);
    }

    Optional<McMemberRecord> group(Gid mgid) {
        return Optional.ofNullable(groups.get(mgid)).map(Group::record);
    }

    /** Only a trusted caller gets a list of members. Others see the groups, or a port that they name. */
    Stream<McMemberRecord> find(Query<McMemberRecord> query, boolean trusted) {
        boolean members = trusted || query.names(PORT_GID);
        return groups.values().stream()
                .flatMap(group -> members ? group.members().values().stream() : Stream.of(group.record()))
                .filter(record -> fits(query, record));
    }

    void join(SaRequest request, Sweep sweep) {
        Query<McMemberRecord> query = withIdentity(request);
        McMemberRecord asked = query.values();
        EndPort port =
                sweep.port(asked.get(PORT_GID)).orElseThrow(() -> new SaStatusException(SaStatus.INVALID_REQUEST));
        SaStatusException.unless(asked.get(JOIN_STATE) != 0, SaStatus.INVALID_REQUEST);
        SaStatusException.unless(memberships < MAX_MEMBERSHIPS, SaStatus.NO_RESOURCES);
        PathParameters limit = PathParameters.of(port, port.number());
        Group group = groups.get(asked.get(MGID));
        if (group == null) {
            group = create(query, limit);
        } else {
            PathParameters needed = PathParameters.Fields.GROUP.read(group.record());
            Query<McMemberRecord> settings =
                    query.without(PORT_GID).without(JOIN_STATE).without(PROXY_JOIN);
            SaStatusException.unless(
                    fits(settings, group.record()) && needed.and(limit).equals(needed), SaStatus.INVALID_REQUEST);
        }
        McMemberRecord before = group.members().get(port.guid());
        boolean proxy = !port.equals(request.caller());
        SaStatusException.unless(before == null || !proxy || before.get(PROXY_JOIN) != 0, SaStatus.INVALID_REQUEST);
        McMemberRecord member = group.record().toBuilder()
                .set(PORT_GID, asked.get(PORT_GID))
                .set(JOIN_STATE, asked.get(JOIN_STATE) | (before == null ? 0 : before.get(JOIN_STATE)))
                .set(PROXY_JOIN, proxy ? 1 : 0)
                .build();
        group.members().put(port.guid(), member);
        memberships += before == null ? 1 : 0;
        request.answer(member);
    }

    void leave(SaRequest request) {
        McMemberRecord asked = withIdentity(request).values();
        Guid port = Guid.of(asked.get(PORT_GID).interfaceId());
        int leaving = asked.get(JOIN_STATE);
        Group group = groups.get(asked.get(MGID));
        McMemberRecord member = group == null ? null : group.members().get(port);
        if (group == null || member == null || leaving == 0 || (leaving & ~member.get(JOIN_STATE)) != 0) {
            throw new SaStatusException(SaStatus.INVALID_REQUEST);
        }
        SaStatusException.unless(
                port.equals(request.caller().guid()) || member.get(PROXY_JOIN) != 0, SaStatus.INVALID_REQUEST);
        remove(group, port, leaving);
        request.answer(member.with(JOIN_STATE, leaving));
    }

    void drop(EndPort gone) {
        List.copyOf(groups.values()).forEach(group -> remove(group, gone.guid(), JOIN_STATE.max()));
    }

    private static Query<McMemberRecord> withIdentity(SaRequest request) {
        Query<McMemberRecord> query = request.query(McMemberRecord.TYPE);
        SaStatusException.unless(
                query.names(MGID) && query.names(PORT_GID) && query.names(JOIN_STATE), SaStatus.INVALID_REQUEST);
        return query;
    }

    private static boolean fits(Query<McMemberRecord> query, McMemberRecord record) {
        return PathParameters.Fields.GROUP.strip(query).matches(record)
                && PathParameters.Fields.GROUP.accepts(query, PathParameters.Fields.GROUP.read(record));
    }

    private Group create(Query<McMemberRecord> query, PathParameters limit) {
        McMemberRecord asked = query.values();
        SaStatusException.unless((asked.get(JOIN_STATE) & FULL) != 0, SaStatus.INVALID_REQUEST);
        SaStatusException.unless(TO_CREATE.stream().allMatch(query::names), SaStatus.TOO_FEW_COMPONENTS);
        int free = mlids.nextClearBit(0);
        SaStatusException.unless(free < MLIDS, SaStatus.NO_RESOURCES);
        Gid mgid = asked.get(MGID).equals(Gid.ZERO) ? assignedMgid(FIRST_MLID + free) : asked.get(MGID);
        SaStatusException.unless(mgid.isMulticast() && !groups.containsKey(mgid), SaStatus.INVALID_REQUEST);
        PathParameters parameters = PathParameters.Fields.GROUP
                .select(query, limit)
                .orElseThrow(() -> new SaStatusException(SaStatus.INVALID_REQUEST));
        Group group = add(PathParameters.Fields.GROUP
                .write(asked.toBuilder(), parameters)
                .set(MGID, mgid)
                .set(MLID, Lid.of(FIRST_MLID + free))
                .set(McMemberRecord.SCOPE, (int) (mgid.prefix() >>> 48) & McMemberRecord.SCOPE.max())
                .set(PORT_GID, Gid.ZERO)
                .set(JOIN_STATE, 0)
                .set(PROXY_JOIN, 0)
                .build());
        subscriptions.announce(Report.GidChange.GROUP_CREATED, mgid);
        return group;
    }

    /** An MGID that the SA assigns: link-local scope, with the SA's signature 0xA01B. */
    private static Gid assignedMgid(int mlid) {
        return new Gid(0xFF12_A01B_FE80_0000L, mlid);
    }

    private Group add(McMemberRecord record) {
        var group = new Group(record, new LinkedHashMap<>());
        groups.put(record.get(MGID), group);
        mlids.set(record.get(MLID).value() - FIRST_MLID);
        return group;
    }

    /** Clears a member's JoinState bits. The group is deleted when its last full member leaves. */
    private void remove(Group group, Guid port, int states) {
        McMemberRecord member = group.members().get(port);
        if (member == null) {
            return;
        }
        int rest = member.get(JOIN_STATE) & ~states;
        if (rest == 0) {
            group.members().remove(port);
            memberships--;
        } else {
            group.members().put(port, member.with(JOIN_STATE, rest));
        }
        if (!group.record().equals(BROADCAST)
                && group.members().values().stream().allMatch(other -> (other.get(JOIN_STATE) & FULL) == 0)) {
            groups.remove(group.record().get(MGID));
            mlids.clear(group.record().get(MLID).value() - FIRST_MLID);
            memberships -= group.members().size();
            subscriptions.announce(
                    Report.GidChange.GROUP_DELETED, group.record().get(MGID));
        }
    }
}
