package org.madrigal.itests.gateway;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortInfoExtended;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/**
 * Answers every Get of congestion control and of the optional counters with bytes that differ everywhere, so that a field
 * in the wrong place shows. It serves host-00015 and leaf-04-02, and host-00016 as a port that uses RS-FEC.
 */
public final class PatternAgent implements BundleActivator {
    private static final MadClass CC = MadClass.of(0x21, 2);
    private static final int DATA = 64;
    private static final int LOG_DATA = 32;

    @Override
    public void start(BundleContext context) {
        publish(
                context,
                "(|(node.name=host-00015)(node.name=host-00016)(node.name=leaf-04-02))",
                Routes.of(CC)
                        .on(Method.GET, PatternAgent::pattern)
                        .and(Routes.of(MadClass.PM).on(Method.GET, PatternAgent::optionalCounters)));
        PortInfoExtended reedSolomon = PortInfoExtended.TYPE
                .zero()
                .with(PortInfoExtended.CAPABILITY_MASK, 1)
                .with(PortInfoExtended.FEC_ACTIVE, 2);
        PortInfo knowsFec = PortInfo.TYPE
                .zero()
                .with(PortInfo.CAPABILITY_MASK, PortInfo.HAS_CAPABILITY_MASK2)
                .with(PortInfo.CAPABILITY_MASK2, 2);
        publish(
                context,
                "(node.name=host-00016)",
                Routes.of(MadClass.PM)
                        .onGet(
                                ClassPortInfo.TYPE,
                                exchange -> exchange.reply(
                                        ClassPortInfo.TYPE.zero().with(ClassPortInfo.CAPABILITY_MASK, 1 << 14)))
                        .and(Routes.of(MadClass.SMP)
                                .onGet(PortInfo.TYPE, exchange -> exchange.reply(knowsFec))
                                .onGet(PortInfoExtended.TYPE, exchange -> exchange.reply(reedSolomon))));
    }

    @Override
    public void stop(BundleContext context) {}

    private static void publish(BundleContext context, String ports, Routes routes) {
        Map<String, Object> properties =
                Map.of(Serves.NAME, "pattern", Serves.PORTS, ports, Constants.SERVICE_RANKING, 10);
        context.registerService(MadAgent.class, () -> routes, FrameworkUtil.asDictionary(properties));
    }

    private static void optionalCounters(Exchange exchange) {
        if (exchange.request().attributeId() == ClassPortInfo.TYPE.id()) {
            exchange.decline();
        } else {
            pattern(exchange);
        }
    }

    private static void pattern(Exchange exchange) {
        Mad request = exchange.request();
        byte[] bytes = new byte[Mad.SIZE];
        new Random(request.attributeId() * 31L + request.modifier()).nextBytes(bytes);
        request.response().build().headers().slice(0, LOG_DATA).writeTo(ByteBuffer.wrap(bytes));
        if (request.madClass().equals(CC) && request.attributeId() == 0x13) {
            bytes[LOG_DATA] =
                    (byte) (exchange.port().properties().get(MadPort.NODE_TYPE).equals("switch") ? 1 : 2);
        } else if (request.madClass().equals(CC) && request.attributeId() == 0x17) {
            ByteBuffer.wrap(bytes).putShort(DATA, (short) 100);
        }
        exchange.reply(Mad.read(ByteBuffer.wrap(bytes)));
    }
}
