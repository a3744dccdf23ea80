package org.madrigal.driver.sim.internal.transport;

import java.util.Locale;

/** Why the fabric dropped a packet. */
public enum DropReason {
    LINK_DOWN,
    /** Only SMPs cross a link that no subnet manager has activated. */
    LINK_NOT_ACTIVE,
    NO_ROUTE,
    ROUTING_LOOP,
    WRONG_LID,
    UNKNOWN_GID,
    NO_QUEUE_PAIR,
    M_KEY_VIOLATION,
    P_KEY_VIOLATION,
    Q_KEY_VIOLATION,
    FABRIC_FULL,
    VL15_FULL,
    INJECTED_LOSS;

    private final String reason = name().toLowerCase(Locale.ROOT).replace('_', '-');

    String reason() {
        return reason;
    }
}
