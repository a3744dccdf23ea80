package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.StringJoiner;
import org.madrigal.topology.Node;

/** Names nodes within a finding's detail. */
final class Names {
    /** Two lists fit into a detail. */
    private static final int LONGEST_LIST = 440;

    private Names() {}

    static String of(Node node) {
        return node.name().isBlank() ? node.guid().toString() : node.name().strip();
    }

    /** As many as fit, and the number of the rest. */
    static String list(List<String> names) {
        var text = new StringJoiner(", ");
        int shown = 0;
        while (shown < names.size()
                && (shown == 0 || text.length() + names.get(shown).length() < LONGEST_LIST)) {
            text.add(names.get(shown++));
        }
        return text + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
    }
}
