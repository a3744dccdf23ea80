package org.madrigal.itests.protocols;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Runs inside the distribution as a bundle: an agent that answers with the queue pair that it was asked on. */
public final class OwnQueuePairAgent implements BundleActivator {
    @Override
    public void start(BundleContext context) {
        MadAgent agent = () -> Routes.of(MadClass.vendor(0x35, 0x00_1405))
                .onGet(
                        0x10,
                        exchange -> exchange.reply(Payload.wrap(
                                ("QP " + exchange.received().localQp()).getBytes(StandardCharsets.UTF_8))));
        context.registerService(
                MadAgent.class,
                agent,
                FrameworkUtil.asDictionary(Map.of(Serves.NAME, "apart", Serves.OWN_QUEUE_PAIR, true)));
    }

    @Override
    public void stop(BundleContext context) {}
}
