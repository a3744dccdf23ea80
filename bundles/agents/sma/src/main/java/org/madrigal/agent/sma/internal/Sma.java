package org.madrigal.agent.sma.internal;

import java.util.function.Consumer;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SlToVlTable;
import org.madrigal.wire.smp.SwitchInfo;
import org.madrigal.wire.smp.VlArbitrationTable;
import org.osgi.service.component.annotations.Component;

/** Answers SMPs and sends traps for every node whose driver offers its registers. SMInfo is left to a subnet manager. */
@Component
@Serves(name = "sma", ports = "(port.hardware=NodeHardware)", nonBlocking = true)
public final class Sma implements MadAgent, PortListener {
    private final Traps traps = new Traps();

    @Override
    public Routes routes() {
        return routes(MadClass.SMP).and(routes(MadClass.DIRECTED_SMP));
    }

    @Override
    public void changed(MadPort port, PortEvent event) {
        if (event == PortEvent.LINK_CHANGED) {
            traps.linkChanged(port);
        } else if (event == PortEvent.CAPABILITIES_CHANGED) {
            traps.capabilitiesChanged(port);
        }
    }

    private Routes routes(MadClass madClass) {
        Routes routes = Routes.of(madClass)
                .onGet(NodeInfo.TYPE, guarded(NodeAttributes::nodeInfo))
                .onGet(NodeDescription.TYPE, guarded(NodeAttributes::description));
        routes = settable(routes, SwitchInfo.TYPE, NodeAttributes::switchInfo);
        routes = settable(routes, PortInfo.TYPE, PortAttributes::portInfo);
        routes = settable(routes, MlnxExtPortInfo.TYPE, PortAttributes::vendorPortInfo);
        routes = settable(routes, GuidInfo.TYPE, TableAttributes::guids);
        routes = settable(routes, PKeyTable.TYPE, TableAttributes::pKeys);
        routes = settable(routes, SlToVlTable.TYPE, TableAttributes::slToVl);
        routes = settable(routes, VlArbitrationTable.TYPE, TableAttributes::vlArbitration);
        routes = settable(routes, LinearForwardingTable.TYPE, TableAttributes::linearForwarding);
        return settable(routes, MulticastForwardingTable.TYPE, TableAttributes::multicastForwarding);
    }

    private Routes settable(Routes routes, AttributeType<?> type, Consumer<Smp> handler) {
        return routes.onGet(type, guarded(handler)).onSet(type, guarded(handler));
    }

    private Routes.Handler guarded(Consumer<Smp> handler) {
        return exchange -> {
            NodeHardware node = exchange.port().hardware(NodeHardware.class).orElseThrow();
            if (MKey.admits(node, exchange.request())) {
                handler.accept(new Smp(exchange, node));
            } else {
                traps.keyRefused(exchange.port(), exchange.received());
            }
        };
    }
}
