package org.madrigal.driver.ibsim.internal;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.madrigal.api.LocalPort;
import org.madrigal.api.PortEvent;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

/** The local port's state as ibsim last reported it. ibsim announces no change, so the device polls. */
final class LocalPortState {
    /** The control requests whose replies {@link #update} reads. */
    static final List<Integer> POLL_REQUESTS = List.of(Control.GET_PORT_INFO, Control.GET_P_KEYS);

    /** The preload library's name for the device, so that -C takes the same name as with the stock tools. */
    private static final String DEVICE = "ibsim0";

    private final NodeInfo node;
    private final String name;
    private PortInfo port = PortInfo.TYPE.zero();
    private List<Integer> pKeys = List.of();

    LocalPortState(Connection connection) throws IOException {
        node = connection.get(NodeInfo.TYPE);
        name = connection.get(NodeDescription.TYPE).text();
        for (int request : POLL_REQUESTS) {
            update(connection.call(request));
        }
    }

    int portNumber() {
        return node.get(NodeInfo.LOCAL_PORT);
    }

    LocalPort local() {
        return LocalPort.builder(DEVICE, node)
                .nodeName(name)
                .state(port.state())
                .lid(port.get(PortInfo.LID), port.get(PortInfo.LMC))
                .subnetManager(port.get(PortInfo.SM_LID), port.get(PortInfo.SM_SL))
                .gidPrefix(port.get(PortInfo.GID_PREFIX))
                .pKeys(pKeys)
                .build();
    }

    /** Applies a control reply, and returns the events for what it changed. */
    Set<PortEvent> update(Control.Reply reply) {
        LocalPort before = local();
        if (reply.type() == Control.GET_PORT_INFO) {
            port = PortInfo.TYPE.decode(reply.data());
        } else if (reply.type() == Control.GET_P_KEYS) {
            pKeys = reply.buffer()
                    .asCharBuffer()
                    .chars()
                    .limit(node.get(NodeInfo.PARTITION_CAP))
                    .boxed()
                    .toList();
        }
        return PortEvent.between(before, local());
    }
}
