package org.madrigal.client.sa.internal;

import java.util.List;
import java.util.Optional;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.Query;

/** The SA counts neither joins nor callers: it keeps one set of JoinState bits for each port in a group. */
record Membership(Query<McMemberRecord> asked) implements HoldKind<McMemberRecord> {
    Membership {
        // With MGID 0 the SA picks one, so each repeated Set would make another group.
        if (asked.get(McMemberRecord.MGID).filter(Gid::isMulticast).isEmpty()) {
            throw new IllegalArgumentException("a join must name an MGID that starts with ff: " + asked);
        }
    }

    @Override
    public Object subject() {
        return asked.values().get(McMemberRecord.MGID);
    }

    @Override
    public Query<McMemberRecord> claim(LocalPort local) {
        Query<McMemberRecord> addressed = HoldKind.withDefault(asked, McMemberRecord.PORT_GID, local.gid());
        return HoldKind.withDefault(addressed, McMemberRecord.JOIN_STATE, McMemberRecord.FULL_MEMBER);
    }

    @Override
    public Optional<Request<McMemberRecord>> withdrawal(
            Query<McMemberRecord> claim, List<Query<McMemberRecord>> others) {
        McMemberRecord own = claim.values();
        Gid member = own.get(McMemberRecord.PORT_GID);
        int needed = others.stream()
                .map(Query::values)
                .filter(other -> other.get(McMemberRecord.PORT_GID).interfaceId() == member.interfaceId())
                .mapToInt(other -> other.get(McMemberRecord.JOIN_STATE))
                .reduce(0, (some, more) -> some | more);
        int spare = own.get(McMemberRecord.JOIN_STATE) & ~needed;
        Query<McMemberRecord> leave = Query.of(McMemberRecord.TYPE)
                .where(McMemberRecord.MGID, own.get(McMemberRecord.MGID))
                .where(McMemberRecord.PORT_GID, member)
                .where(McMemberRecord.JOIN_STATE, spare)
                .key(claim.key());
        return spare == 0 ? Optional.empty() : Optional.of(Requests.one(Method.DELETE, leave));
    }
}
