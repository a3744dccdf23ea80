package org.madrigal.driver.ibsim.internal;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.madrigal.api.LocalPort;
import org.madrigal.api.PortEvent;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

/** What ibsim has said of the local port. It announces no change, so the device keeps asking. */
final class Identity {
    /** The control requests whose replies {@link #update} reads. */
    static final List<Integer> QUESTIONS = List.of(Control.GET_PORT_INFO, Control.GET_P_KEYS);

    /** What the preload library calls it, so that -C is the same as with the stock tools. */
    private static final String DEVICE = "ibsim0";

    private final NodeInfo node;
    private final String name;
    private PortInfo port = PortInfo.TYPE.zero();
    private List<Integer> pKeys = List.of();

    Identity(Connection connection) throws IOException {
        node = connection.get(NodeInfo.TYPE);
        name = connection.get(NodeDescription.TYPE).text();
        for (int question : QUESTIONS) {
            update(connection.call(question));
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

    /** Says what the reply changed. */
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
