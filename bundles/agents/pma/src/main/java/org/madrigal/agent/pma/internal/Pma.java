package org.madrigal.agent.pma.internal;

import java.util.Optional;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;
import org.osgi.service.component.annotations.Component;

/** Answers for the counters of every port whose driver offers them. It keeps no state. */
@Component
@Serves(name = "pma", ports = "(port.hardware=CounterHardware)", nonBlocking = true)
public final class Pma implements MadAgent {
    /** 4.096 microseconds times 2 to this power: about a second. */
    private static final int RESPONSE_TIME = 18;

    @Override
    public Routes routes() {
        return Routes.of(MadClass.PM)
                .onGet(ClassPortInfo.TYPE, exchange -> exchange.reply(describe(hardware(exchange))))
                .onGet(PortCounters.TYPE, exchange -> answer(exchange, CounterAttribute.BASIC))
                .onSet(PortCounters.TYPE, exchange -> answer(exchange, CounterAttribute.BASIC))
                .onGet(PortCountersExtended.TYPE, exchange -> answer(exchange, CounterAttribute.EXTENDED))
                .onSet(PortCountersExtended.TYPE, exchange -> answer(exchange, CounterAttribute.EXTENDED))
                .and(OptionalAttributes.routes());
    }

    private static <A extends Attribute<A>> void answer(Exchange exchange, CounterAttribute<A> attribute) {
        A request = exchange.argument(attribute.type());
        Optional<SelectedPorts> ports = SelectedPorts.of(hardware(exchange), request.get(attribute.portSelect()));
        if (ports.isEmpty()) {
            exchange.refuse(Status.INVALID_VALUE);
            return;
        }
        if (exchange.request().method() == Method.SET) {
            attribute.clear(request, ports.get());
        }
        exchange.reply(attribute.read(request, ports.get()));
    }

    private static ClassPortInfo describe(CounterHardware hardware) {
        int capabilities = hardware.keeps(Counter.UNICAST_XMIT_PACKETS)
                ? PmCapabilities.EXTENDED_WIDTH
                : PmCapabilities.EXTENDED_WIDTH_NO_IETF;
        capabilities |= SelectedPorts.allowsAll(hardware) ? PmCapabilities.ALL_PORT_SELECT : 0;
        capabilities |= hardware.keeps(Counter.XMIT_WAIT) ? PmCapabilities.XMIT_WAIT : 0;
        capabilities |= hardware.keeps(Counter.QP1_DROPPED) ? PmCapabilities.QP1_DROPPED : 0;
        return ClassPortInfo.TYPE
                .builder()
                .set(ClassPortInfo.BASE_VERSION, 1)
                .set(ClassPortInfo.CLASS_VERSION, MadClass.PM.version())
                .set(ClassPortInfo.CAPABILITY_MASK, capabilities)
                .set(ClassPortInfo.CAPABILITY_MASK2, PmCapabilities.EXTENDED_ERRORS)
                .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME)
                .build();
    }

    private static CounterHardware hardware(Exchange exchange) {
        return exchange.port().hardware(CounterHardware.class).orElseThrow();
    }
}
