package org.madrigal.itests.soak;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.wire.MadClass;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/**
 * Runs inside the distribution as a bundle: two agents that answer a Set with its own data, one of them on a queue pair of
 * its own, and a policy that follows every redirect.
 */
public final class Mirrors implements BundleActivator {
    static final int ON_QP1 = 0x35;
    static final int APART = 0x36;
    static final int OUI = 0x02CAFE;
    static final int ATTRIBUTE = 0x10;

    @Override
    public void start(BundleContext context) {
        for (int classId : List.of(ON_QP1, APART)) {
            MadAgent mirror = () -> Routes.of(MadClass.vendor(classId, OUI))
                    .onSet(
                            ATTRIBUTE,
                            exchange -> exchange.reply(exchange.request().data()));
            Map<String, Object> properties = Map.of(
                    Serves.NAME,
                    "mirror " + classId,
                    Serves.PORTS,
                    "(port.driver=sim)",
                    Serves.OWN_QUEUE_PAIR,
                    classId == APART);
            context.registerService(MadAgent.class, mirror, FrameworkUtil.asDictionary(properties));
        }
        context.registerService(RedirectPolicy.class, (port, request, target) -> Optional.of(target), null);
    }

    @Override
    public void stop(BundleContext context) {}
}
