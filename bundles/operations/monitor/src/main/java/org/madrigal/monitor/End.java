package org.madrigal.monitor;

import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;

/**
 * An end of a cable, named so that it outlasts a topology.
 *
 * @param node the node GUID
 * @param name the node's description, which is text from the fabric: escape it for wherever it goes
 */
public record End(Guid node, int port, String name) {
    public static End of(Port port) {
        return new End(port.node().guid(), port.number(), port.node().name().strip());
    }

    /** Such as {@code "leaf-2" (0x0002c903007b78b0) port 7}. */
    @Override
    public String toString() {
        return (name.isEmpty() ? node : "\"" + name + "\" (" + node + ")") + " port " + port;
    }
}
