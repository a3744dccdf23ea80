package org.madrigal.console.ib.internal.topology;

import java.util.List;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** A link, seen once. */
record Cable(Port from, Port to) {
    static List<Cable> allOf(Topology topology) {
        return topology.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .flatMap(port -> port.peer().map(peer -> new Cable(port, peer)).stream())
                .filter(Cable::startsAtItsFirstEnd)
                .toList();
    }

    LinkWidth width() {
        return rated().width();
    }

    LinkSpeed speed() {
        return rated().speed();
    }

    /** The ends differ only where one did not answer, or cannot tell FDR10 from QDR. */
    private Port rated() {
        return from.speed().compareTo(to.speed()) >= 0 ? from : to;
    }

    private boolean startsAtItsFirstEnd() {
        return from.node() == to.node()
                ? from.number() <= to.number()
                : from.node().index() < to.node().index();
    }
}
