package org.madrigal.agent.sa.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.sa.ServiceRecord;

/** Registered services. A lease is checked when its record is read, so it needs no timer. */
final class Services {
    static final int LIMIT = 1 << 17;
    private static final int DEFAULT_PARTITION = 0xFFFF;

    private final Map<Identity, Entry> entries = new LinkedHashMap<>();
    private long nextSearch;

    private record Identity(long id, Gid gid, int pKey) {}

    private record Entry(ServiceRecord record, long since) {
        /** The record with the rest of its lease. Empty once the lease has expired. */
        Optional<ServiceRecord> at(long now) {
            long lease = record.get(ServiceRecord.LEASE);
            long left = lease == ServiceRecord.FOREVER ? lease : lease - TimeUnit.NANOSECONDS.toSeconds(now - since);
            return left > 0 ? Optional.of(record.with(ServiceRecord.LEASE, left)) : Optional.empty();
        }
    }

    /** Here and below, {@code now} is the time of the fabric's event loop. */
    Services(long now) {
        nextSearch = now;
    }

    Stream<ServiceRecord> find(Query<ServiceRecord> query, boolean trusted, long now) {
        return entries.values().stream()
                .flatMap(entry -> entry.at(now).stream())
                .map(record -> shown(record, trusted))
                .filter(query::matches);
    }

    void register(SaRequest request, long now) {
        Query<ServiceRecord> query = request.query(ServiceRecord.TYPE);
        SaStatusException.unless(
                query.names(ServiceRecord.ID) && query.names(ServiceRecord.GID), SaStatus.INVALID_REQUEST);
        // A full table is searched for expired leases at most once a second, so that refusals stay cheap.
        if (entries.size() == LIMIT && now - nextSearch >= 0) {
            nextSearch = now + TimeUnit.SECONDS.toNanos(1);
            entries.values().removeIf(entry -> entry.at(now).isEmpty());
        }
        Identity identity = identity(query);
        SaStatusException.unless(entries.size() < LIMIT || entries.containsKey(identity), SaStatus.NO_RESOURCES);
        ServiceRecord record = query.values()
                .with(ServiceRecord.P_KEY, identity.pKey())
                .with(ServiceRecord.LEASE, query.get(ServiceRecord.LEASE).orElse(ServiceRecord.FOREVER));
        entries.put(identity, new Entry(record, now));
        request.answer(shown(record, request.trusted()));
    }

    void delete(SaRequest request, long now) {
        ServiceRecord record = Optional.ofNullable(entries.remove(identity(request.query(ServiceRecord.TYPE))))
                .flatMap(entry -> entry.at(now))
                .orElseThrow(() -> new SaStatusException(SaStatus.NO_RECORDS));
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
