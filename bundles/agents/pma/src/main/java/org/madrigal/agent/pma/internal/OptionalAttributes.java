package org.madrigal.agent.pma.internal;

import java.util.EnumSet;
import java.util.Map;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.api.internal.hardware.TrafficCopies;
import org.madrigal.api.internal.pm.OptionalAttribute;
import org.madrigal.api.internal.pm.OptionalCounters;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.pm.Counter;

/**
 * Answers for the optional counters of a port whose driver keeps {@link TrafficCopies}. All of its traffic is on service level
 * 0 and virtual lane 0, with no flow control packets, marks or corrected errors, so the other counters are 0.
 */
final class OptionalAttributes {
    private static final Map<String, Counter> SOURCES = Map.of(
            "XmtDataSL0", Counter.XMIT_DATA,
            "RcvDataSL0", Counter.RCV_DATA,
            "PortOpRcvPkts", Counter.RCV_PACKETS,
            "PortOpRcvData", Counter.RCV_DATA,
            "PortVLOpPackets0", Counter.RCV_PACKETS,
            "PortVLOpData0", Counter.RCV_DATA,
            "PortVLXmitWait0", Counter.XMIT_WAIT);

    private OptionalAttributes() {}

    static Routes routes() {
        Routes routes = Routes.of(MadClass.PM);
        for (OptionalAttribute attribute : EnumSet.complementOf(EnumSet.of(OptionalAttribute.EXTENDED_SPEEDS_RS_FEC))) {
            Routes.Handler handler = exchange -> exchange.port()
                    .hardware(TrafficCopies.class)
                    .ifPresentOrElse(copies -> answer(exchange, attribute, copies), exchange::decline);
            routes = routes.onGet(attribute.type(), handler);
            if (attribute.counterSelect().isPresent()) {
                routes = routes.onSet(attribute.type(), handler);
            }
        }
        return routes;
    }

    private static void answer(Exchange exchange, OptionalAttribute attribute, TrafficCopies copies) {
        OptionalCounters request = exchange.argument(attribute.type());
        int portSelect = request.get(attribute.portSelect());
        SelectedPorts ports = SelectedPorts.of(
                        exchange.port().hardware(CounterHardware.class).orElseThrow(), portSelect)
                .orElse(null);
        if (ports == null) {
            exchange.refuse(Status.INVALID_VALUE);
            return;
        }
        Attribute.Builder<OptionalCounters> response =
                attribute.type().builder().set(attribute.portSelect(), portSelect);
        attribute.counterSelect().ifPresent(select -> response.set(select, request.get(select)));
        long toClear = exchange.request().method() == Method.SET
                ? request.get(attribute.counterSelect().orElseThrow())
                : 0;
        for (LongField<OptionalCounters> field : attribute.counters()) {
            Counter source = SOURCES.get(field.name());
            if (source != null && (toClear & 1) != 0) {
                ports.numbers().forEach(port -> copies.clear(port, source, field.name()));
            }
            if (source != null) {
                long sum = ports.numbers()
                        .mapToLong(port -> atMost(field, copies.read(port, source, field.name())))
                        .sum();
                response.set(field, atMost(field, sum));
            }
            toClear >>>= 1;
        }
        exchange.reply(response.build());
    }

    private static long atMost(LongField<OptionalCounters> field, long value) {
        return Long.compareUnsigned(value, field.max()) < 0 ? value : field.max();
    }
}
