package org.madrigal.topology.internal.plan;

import java.util.Locale;

/** Which cables are wrong though the plan has neither of their ports. */
public enum Coverage {
    /** None. */
    CABLES,
    /** Those between two nodes of the plan. */
    NODES,
    /** All. */
    FABRIC;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
