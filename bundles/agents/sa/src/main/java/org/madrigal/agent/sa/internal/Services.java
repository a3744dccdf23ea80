package org.madrigal.agent.sa.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.sa.ServiceRecord;

/** Registered services. A lease matters only when somebody looks, so it needs no timer. */
final class Services {
    static final int LIMIT = 1 << 17;
    private static final int DEFAULT_PARTITION = 0xFFFF;

    private final LongSupplier clock;
    private final Map<Identity, Entry> entries = new LinkedHashMap<>();
    private long nextSearch;

    private record Identity(long id, Gid gid, int pKey) {}

    private record Entry(ServiceRecord record, long since) {
        /** With what is left of its lease; empty once that has run out. */
        Optional<ServiceRecord> at(long now) {
            long lease = record.get(ServiceRecord.LEASE);
            long left = lease == ServiceRecord.FOREVER ? lease : lease - TimeUnit.NANOSECONDS.toSeconds(now - since);
            return left > 0 ? Optional.of(record.with(ServiceRecord.LEASE, left)) : Optional.empty();
        }
    }

    Services(LongSupplier clock) {
        this.clock = clock;
        nextSearch = clock.getAsLong();
    }

    Stream<ServiceRecord> find(Query<ServiceRecord> query, boolean trusted) {
        long now = clock.getAsLong();
        return entries.values().stream()
                .flatMap(entry -> entry.at(now).stream())
                .map(record -> shown(record, trusted))
                .filter(query::matches);
    }

    void register(SaRequest request) {
        Query<ServiceRecord> query = request.query(ServiceRecord.TYPE);
        Refusal.unless(query.names(ServiceRecord.ID) && query.names(ServiceRecord.GID), SaStatus.INVALID_REQUEST);
        long now = clock.getAsLong();
        // Leases count in seconds, and a search for each refusal would keep the SA from everybody else.
        if (entries.size() == LIMIT && now - nextSearch >= 0) {
            nextSearch = now + TimeUnit.SECONDS.toNanos(1);
            entries.values().removeIf(entry -> entry.at(now).isEmpty());
        }
        Identity identity = identity(query);
        Refusal.unless(entries.size() < LIMIT || entries.containsKey(identity), SaStatus.NO_RESOURCES);
        ServiceRecord record = query.values()
                .with(ServiceRecord.P_KEY, identity.pKey())
                .with(ServiceRecord.LEASE, query.get(ServiceRecord.LEASE).orElse(ServiceRecord.FOREVER));
        entries.put(identity, new Entry(record, now));
        request.answer(shown(record, request.trusted()));
    }

    void delete(SaRequest request) {
        ServiceRecord record = Optional.ofNullable(entries.remove(identity(request.query(ServiceRecord.TYPE))))
                .flatMap(entry -> entry.at(clock.getAsLong()))
                .orElseThrow(() -> new Refusal(SaStatus.NO_RECORDS));
        request.answer(shown(record, request.trusted()));
    }

    private static Identity identity(Query<ServiceRecord> query) {
        ServiceRecord values = query.values();
        return new Identity(
                values.get(ServiceRecord.ID),
                values.get(ServiceRecord.GID),
                query.get(ServiceRecord.P_KEY).orElse(DEFAULT_PARTITION));
    }

    private static ServiceRecord shown(ServiceRecord record, boolean trusted) {
        return trusted ? record : record.with(ServiceRecord.KEY, Payload.EMPTY);
    }
}
