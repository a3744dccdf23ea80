package org.madrigal.client.sa.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.api.MadException;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.client.sa.Table;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;

/** The SA's requests, and how their responses are read. */
final class Requests {
    private static final int MAX_GIDS = 255;

    private Requests() {}

    /** A response to anything but a table holds one record. Its AttributeOffset means nothing: some SAs leave it 0. */
    static <A extends Attribute<A>> Request<A> one(Method method, Query<A> query) {
        AttributeType<A> type = query.values().type();
        return Request.of(query.toMad(method))
                .named(query.toString())
                .decoding(response -> type.decode(response.mad().data()));
    }

    static <A extends Attribute<A>> Request<Table<A>> table(Query<A> query) {
        return table(query.toMad(Method.GET_TABLE), query, query.values().type());
    }

    static Request<Table<PathRecord>> paths(Query<MultiPathRecord> query, List<Gid> sources, List<Gid> destinations) {
        Query<MultiPathRecord> counted = query.where(MultiPathRecord.SGID_COUNT, count(sources, "sources"))
                .where(MultiPathRecord.DGID_COUNT, count(destinations, "destinations"));
        var gids = ByteBuffer.allocate((sources.size() + destinations.size()) * 2 * Long.BYTES);
        Stream.concat(sources.stream(), destinations.stream())
                .forEach(gid -> gids.putLong(gid.prefix()).putLong(gid.interfaceId()));
        Payload data = Payload.join(List.of(counted.values().toPayload(), Payload.wrap(gids.array())));
        Mad request = counted.toMad(Method.GET_MULTI).toBuilder()
                .set(Header.SA_ATTRIBUTE_OFFSET, data.length() / Long.BYTES)
                .rmpp(true)
                .data(data)
                .build();
        return table(request, counted, PathRecord.TYPE);
    }

    /** The status that the SA answered with, if that is why a request failed. */
    static Optional<Status> status(Throwable failure) {
        return failure instanceof MadException refusal
                ? refusal.response().map(response -> response.mad().status())
                : Optional.empty();
    }

    static boolean failedWith(Throwable failure, Status status) {
        return status(failure).filter(status::equals).isPresent();
    }

    private static int count(List<Gid> gids, String role) {
        if (gids.isEmpty() || gids.size() > MAX_GIDS) {
            throw new IllegalArgumentException(
                    "a multipath query takes 1 to " + MAX_GIDS + " " + role + ", not " + gids.size());
        }
        return gids.size();
    }

    private static <A extends Attribute<A>> Request<Table<A>> table(
            Mad request, Query<?> query, AttributeType<A> type) {
        return Request.of(request).named(query.toString()).decoding(response -> records(response, type));
    }

    /** Steps by the stride that came, since a newer SA's records can be longer than ours. */
    private static <A extends Attribute<A>> Table<A> records(Received response, AttributeType<A> type) {
        Mad mad = response.mad();
        int stride = (int) mad.get(Header.SA_ATTRIBUTE_OFFSET) * Long.BYTES;
        if (stride == 0) {
            return new Table<A>(List.of(), false);
        }
        if (stride < type.size()) {
            throw new IllegalArgumentException(
                    "its records are " + stride + " bytes apart, but a " + type + " has " + type.size());
        }
        Payload data = mad.data();
        List<A> records = new ArrayList<>(data.length() / stride);
        for (int at = 0; at + stride <= data.length(); at += stride) {
            records.add(type.decode(data.slice(at, stride)));
        }
        if (mad.isRmpp()) {
            return new Table<>(records, response.isCutShort());
        }
        // Without RMPP nothing gives the length: zeros are padding, and a full packet may have had more to follow.
        boolean padded = records.removeIf(type.zero()::equals);
        return new Table<>(records, !padded);
    }
}
