package org.madrigal.client.pm.internal.errors;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.api.Request;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortRcvErrorDetails;
import org.madrigal.wire.pm.PortXmitDiscardDetails;

/** An attribute whose counters explain an error counter. */
public record ErrorDetails<A extends Attribute<A>>(
        Counter of,
        AttributeType<A> type,
        IntField<A> portSelect,
        IntField<A> counterSelect,
        List<IntField<A>> counters) {
    public static final ErrorDetails<PortRcvErrorDetails> OF_RECEIVE_ERRORS = new ErrorDetails<>(
            Counter.RCV_ERRORS,
            PortRcvErrorDetails.TYPE,
            PortRcvErrorDetails.PORT_SELECT,
            PortRcvErrorDetails.COUNTER_SELECT,
            List.of(
                    PortRcvErrorDetails.LOCAL_PHYSICAL,
                    PortRcvErrorDetails.MALFORMED_PACKET,
                    PortRcvErrorDetails.BUFFER_OVERRUN,
                    PortRcvErrorDetails.DLID_MAPPING,
                    PortRcvErrorDetails.VL_MAPPING,
                    PortRcvErrorDetails.LOOPING));
    public static final ErrorDetails<PortXmitDiscardDetails> OF_DISCARDS = new ErrorDetails<>(
            Counter.XMIT_DISCARDS,
            PortXmitDiscardDetails.TYPE,
            PortXmitDiscardDetails.PORT_SELECT,
            PortXmitDiscardDetails.COUNTER_SELECT,
            List.of(
                    PortXmitDiscardDetails.INACTIVE,
                    PortXmitDiscardDetails.NEIGHBOR_MTU,
                    PortXmitDiscardDetails.SWITCH_LIFETIME,
                    PortXmitDiscardDetails.HEAD_OF_QUEUE_LIFETIME));
    static final List<ErrorDetails<?>> ALL = List.of(OF_RECEIVE_ERRORS, OF_DISCARDS);

    public A ofPort(int port) {
        return type.zero().with(portSelect, port);
    }

    /** Gives those that are not 0, by name. */
    Request<Map<String, Integer>> reading(int port) {
        return Request.get(ofPort(port)).decoding(response -> {
            A values = type.decode(response.mad().data());
            Map<String, Integer> counts = new LinkedHashMap<>();
            counters.stream()
                    .filter(field -> values.get(field) != 0)
                    .forEach(field -> counts.put(field.name(), values.get(field)));
            return counts;
        });
    }

    public Request<A> clearing(int port) {
        return clearing(port, (1 << counters.size()) - 1);
    }

    public Request<A> clearing(int port, int selectMask) {
        return Request.set(ofPort(port).with(counterSelect, selectMask));
    }
}
