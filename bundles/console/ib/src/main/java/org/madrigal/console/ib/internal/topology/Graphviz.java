package org.madrigal.console.ib.internal.topology;

import java.io.IOException;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;

/** Writes a topology in Graphviz's DOT language. Nodes are known by their IDs, since names repeat. */
final class Graphviz {
    private Graphviz() {}

    static void write(Topology topology, Appendable out) throws IOException {
        out.append("graph fabric {\n");
        for (Node node : topology.nodes()) {
            String label = node.name().isBlank() ? node.id() : node.name();
            out.append("  " + quoted(node.id()) + " [label=" + quoted(label) + ", shape="
                    + (node.isSwitch() ? "box" : "ellipse") + "];\n");
        }
        for (Cable cable : Cable.allOf(topology)) {
            out.append("  " + quoted(cable.from().node().id()) + " -- "
                    + quoted(cable.to().node().id())
                    + " [taillabel=" + cable.from().number() + ", headlabel="
                    + cable.to().number()
                    + ", label=" + quoted(cable.width().toString() + cable.speed()) + "];\n");
        }
        out.append("}\n");
    }

    /** In a label, a backslash starts a substitution and an ampersand an entity. */
    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;") + '"';
    }
}
