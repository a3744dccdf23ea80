package org.madrigal.agent.sa.internal;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.madrigal.api.agent.Exchange;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadBuilder;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;

/**
 * An SA request, with methods that answer it as OpenSM does.
 *
 * @param trusted whether the request carried the SM_Key
 */
record SaRequest(Exchange exchange, EndPort caller, boolean trusted) {
    /** Twice the PortInfoRecords of a fabric that uses every LID, and half of what RMPP carries by default. */
    static final int MAX_TABLE_BYTES = 32 << 20;

    boolean is(Method method, AttributeType<?> type) {
        return mad().method().equals(method) && mad().attributeId() == type.id();
    }

    boolean wantsOne() {
        return mad().method().equals(Method.GET);
    }

    Mad mad() {
        return exchange.request();
    }

    <A extends Attribute<A>> Query<A> query(AttributeType<A> type) {
        return Query.read(type, mad());
    }

    void answer(Attribute<?> record) {
        exchange.reply(response()
                .set(Header.SA_ATTRIBUTE_OFFSET, words(record.type()))
                .data(record)
                .build());
    }

    /** Answers a Get with its single record, and any other method with a table. */
    <A extends Attribute<A>> void answer(AttributeType<A> type, Stream<A> records) {
        if (wantsOne()) {
            List<A> found = records.limit(2).toList();
            SaStatusException.unless(
                    found.size() == 1, found.isEmpty() ? SaStatus.NO_RECORDS : SaStatus.TOO_MANY_RECORDS);
            answer(found.get(0));
            return;
        }
        var room = new AtomicInteger(MAX_TABLE_BYTES / (words(type) * Long.BYTES));
        MadBuilder response = response();
        Stream<A> limited =
                records.peek(record -> SaStatusException.unless(room.getAndDecrement() > 0, SaStatus.NO_RESOURCES));
        exchange.reply(response.table(type, limited).build());
    }

    void refuse(Status status) {
        exchange.reply(
                response().set(Header.SA_ATTRIBUTE_OFFSET, 0).status(status).build());
    }

    private MadBuilder response() {
        MadBuilder response = mad().response().set(Header.SA_KEY, 0);
        return mad().attributeId() == MultiPathRecord.TYPE.id()
                ? response.set(Header.ATTRIBUTE_ID, PathRecord.TYPE.id())
                : response;
    }

    private static int words(AttributeType<?> type) {
        return (type.size() + Long.BYTES - 1) / Long.BYTES;
    }
}
