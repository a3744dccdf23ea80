package org.madrigal.prometheus.internal;

import java.util.Locale;
import org.madrigal.topology.Node;

/** The two kinds of node that metric names tell apart. A router counts as an adapter. */
enum Role {
    SWITCH,
    HCA;

    static Role of(Node node) {
        return node.isSwitch() ? SWITCH : HCA;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
