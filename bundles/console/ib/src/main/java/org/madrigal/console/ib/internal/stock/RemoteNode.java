package org.madrigal.console.ib.internal.stock;

import java.io.IOException;
import org.madrigal.api.Request;
import org.madrigal.console.CommandFailure;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;

/** The subnet management agent at an address argument. */
public record RemoteNode(IbCommand command, Target target) {
    /** A bit of the modifier of PortInfo. */
    public static final long EXTENDED_SPEEDS_UNDERSTOOD = 1L << 31;

    public <A extends Attribute<A>> A get(AttributeType<A> type, long modifier) throws InterruptedException {
        return command.ask(Request.get(type).modifier(modifier).to(target.destination()));
    }

    public NodeInfo info() throws InterruptedException {
        return get(NodeInfo.TYPE, 0);
    }

    /** What the node name map calls it, or else its description. */
    public String name(NodeInfo info) throws IOException, InterruptedException {
        return command.nameOf(
                info.get(NodeInfo.NODE_GUID), get(NodeDescription.TYPE, 0).text());
    }

    /** Its NodeInfo, if it has this port. */
    public NodeInfo infoWithPort(int port) throws InterruptedException {
        NodeInfo info = info();
        if (port > info.get(NodeInfo.NUM_PORTS)) {
            throw new CommandFailure(target + " has no port " + port + ": its last is " + info.get(NodeInfo.NUM_PORTS));
        }
        return info;
    }
}
