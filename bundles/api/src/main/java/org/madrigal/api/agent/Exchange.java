package org.madrigal.api.agent;

import java.util.List;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A request, and the means to answer it. The core addresses the reply, with the request's P_Key index and SL. It may be
 * kept and used from any thread, and no method blocks.
 *
 * <p>At most one of {@code reply}, {@code refuse} and {@code decline} may be called: a second throws an
 * {@link IllegalStateException}. With none, the requester times out. A reply that cannot be sent is counted as a drop,
 * and the agent is not told.
 */
@ProviderType
public interface Exchange {
    /** The request with its addressing. */
    Received received();

    default Mad request() {
        return received().mad();
    }

    /**
     * The request's data as an attribute.
     *
     * @throws IllegalArgumentException if the data is shorter than the attribute
     */
    default <A extends Attribute<A>> A argument(AttributeType<A> type) {
        return type.read(request());
    }

    /** The port that it came to. What the agent sends there is cancelled when the agent goes. */
    MadPort port();

    /**
     * Answers with a response that was started from {@link Mad#response()}.
     *
     * @throws IllegalArgumentException if it is no response, or has another request's transaction ID
     */
    void reply(Mad response);

    /**
     * Answers with this data, by RMPP if one packet cannot hold it or the request came that way.
     *
     * @throws IllegalArgumentException if that needs RMPP and the class has none
     */
    default void reply(Payload data) {
        Mad request = request();
        boolean rmpp = request.isRmpp() || data.length() > request.madClass().dataLength();
        reply(request.response().rmpp(rmpp).data(data).build());
    }

    /** The same for an attribute, which need not be the request's. */
    default void reply(Attribute<?> value) {
        Mad request = request();
        reply(request.response()
                .rmpp(request.isRmpp() || !value.type().fitsOnePacket())
                .data(value)
                .build());
    }

    /**
     * Answers with any number of records, by RMPP. {@link org.madrigal.api.Request#answeredByTable} reads them.
     *
     * @throws IllegalArgumentException if the class has no RMPP
     */
    default <A extends Attribute<A>> void replyTable(AttributeType<A> type, List<A> records) {
        reply(request().response().table(type, records.stream()).build());
    }

    /** Answers with a bad status. */
    default void refuse(Status status) {
        reply(request().response().status(status).build());
    }

    /** Passes the request on to the next agent that claims it, as if this one did not. */
    void decline();
}
