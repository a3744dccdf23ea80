package org.madrigal.driver.sim.internal.device;

import java.util.List;
import java.util.Optional;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;

/** Finds a node or a port by its name or GUID. */
public final class NodeNames {
    private NodeNames() {}

    static Node node(Topology topology, String text) {
        List<Node> found = topology.find(text);
        if (found.isEmpty()) {
            throw new IllegalArgumentException("the fabric has no node with the name or GUID '" + text + "'");
        }
        if (found.size() > 1) {
            throw new IllegalArgumentException("%d nodes are called '%s': give a GUID, such as %s"
                    .formatted(found.size(), text, found.get(0).guid()));
        }
        return found.get(0);
    }

    /** A port GUID picks that port of an adapter, and any other name picks the node's first port with a cable. */
    public static Port port(Topology topology, String text) {
        Node node = node(topology, text);
        Optional<Port> named =
                text.matches("(0[xX])?\\p{XDigit}{1,16}") ? topology.port(Guid.parse(text)) : Optional.empty();
        return named.filter(port -> port.node().equals(node)).orElse(node.mainPort());
    }
}
