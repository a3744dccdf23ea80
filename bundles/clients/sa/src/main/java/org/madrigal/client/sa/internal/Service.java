package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.ServiceRecord;

/** A registration. Of several with the same ID, GID and P_Key, the SA keeps the latest. */
record Service(Query<ServiceRecord> asked) implements HoldKind<ServiceRecord> {
    private static final int DEFAULT_PARTITION = 0xFFFF;

    Service {
        if (!asked.names(ServiceRecord.ID)) {
            throw new IllegalArgumentException("a service must name its ID: " + asked);
        }
        if (asked.get(ServiceRecord.LEASE).filter(seconds -> seconds == 0).isPresent()) {
            throw new IllegalArgumentException("a service's lease must be at least a second: " + asked);
        }
    }

    @Override
    public Object subject() {
        return asked.values().get(ServiceRecord.ID);
    }

    @Override
    public Query<ServiceRecord> claim(LocalPort local) {
        Query<ServiceRecord> addressed = HoldKind.withDefault(asked, ServiceRecord.GID, local.gid());
        return HoldKind.withDefault(addressed, ServiceRecord.P_KEY, DEFAULT_PARTITION);
    }

    @Override
    public boolean replaces(Query<ServiceRecord> claim, Query<ServiceRecord> other) {
        return claim.get(ServiceRecord.GID).equals(other.get(ServiceRecord.GID))
                && claim.get(ServiceRecord.P_KEY).equals(other.get(ServiceRecord.P_KEY));
    }

    @Override
    public Optional<Request<ServiceRecord>> withdrawal(Query<ServiceRecord> claim, List<Query<ServiceRecord>> others) {
        boolean shared = others.stream().anyMatch(other -> replaces(claim, other));
        return shared ? Optional.empty() : Optional.of(Requests.one(Method.DELETE, claim));
    }

    @Override
    public Optional<Duration> lease(ServiceRecord granted) {
        long seconds = granted.get(ServiceRecord.LEASE);
        return seconds == ServiceRecord.FOREVER
                ? Optional.empty()
                : Optional.of(Duration.ofSeconds(Math.max(1, seconds)));
    }
}
