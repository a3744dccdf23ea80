package org.madrigal.itests.protocols;

import java.util.Arrays;
import java.util.Map;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/**
 * Runs inside the distribution as a bundle, which starts only if two exchanges succeed: an SA table of five segments from
 * LID 2, and a Get to the local port that is redirected by GID alone.
 */
public final class ProtocolTraffic implements BundleActivator {
    private static final MadClass VENDOR = MadClass.vendor(0x34, 0x00_1405);
    private static final int LINK_RECORD = 0x20;

    @Override
    public void start(BundleContext context) {
        MadPort port = context.getService(context.getServiceReference(MadPort.class));
        LocalPort local = port.local().orElseThrow();
        byte[] records = new byte[896];
        Arrays.fill(records, (byte) 1);
        Payload table = Payload.wrap(records);
        MadAgent agent = () -> Routes.of(MadClass.SA)
                .on(Method.GET_TABLE, LINK_RECORD, exchange -> exchange.reply(table))
                .and(Routes.of(VENDOR).on(Method.GET, exchange -> exchange.reply(Payload.EMPTY)));
        context.registerService(
                MadAgent.class, agent, FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, 1)));
        QueuePair further = port.openQueuePair().join();
        Address target = Address.gsi(local.gid()).withQueuePair(further.number(), further.qKey());
        context.registerService(RedirectHandler.class, new ToGid(target), null);

        Mad getTable = Mad.builder(MadClass.SA, Method.GET_TABLE, LINK_RECORD).build();
        Received links =
                port.send(Request.of(getTable).to(Lid.of(2)).key(0x5EC2E7)).join();
        context.getService(context.getServiceReference(Redirects.class)).clear();
        Received redirected = port.send(
                        Request.of(Mad.builder(VENDOR, Method.GET, 0x10).build())
                                .to(local.lid()))
                .join();

        if (!links.mad().data().equals(table) || redirected.source().qp() != further.number()) {
            throw new IllegalStateException("wrong answers: " + links + " and " + redirected);
        }
    }

    @Override
    public void stop(BundleContext context) {}

    private record ToGid(Address target) implements RedirectHandler {
        @Override
        public MadClass madClass() {
            return VENDOR;
        }

        @Override
        public Placement place(MadPort port, Received request) {
            return new At(target);
        }
    }
}
