package org.madrigal.api;

import java.util.EnumSet;
import java.util.Set;

/** What happened to a local port. Later releases may add events. */
public enum PortEvent {
    /** A published port's device was opened, for the first time or again. */
    OPENED,
    /** A published port's device was closed or went away. */
    CLOSED,
    STATE_CHANGED,
    LID_CHANGED,
    SM_CHANGED,
    /** The subnet manager asks clients to renew their joins and subscriptions. */
    CLIENT_REREGISTER,
    /** An external port of this switch went up or down. */
    LINK_CHANGED,
    /** The description, GIDs or partition table changed. */
    IDENTITY_CHANGED,
    /** The capability mask changed, as when a subnet manager starts on the port. */
    CAPABILITIES_CHANGED;

    /** What two snapshots of a port differ in, for a driver that polls. The set is the caller's to change. */
    public static Set<PortEvent> between(LocalPort before, LocalPort now) {
        Set<PortEvent> events = EnumSet.noneOf(PortEvent.class);
        if (before.state() != now.state()) {
            events.add(STATE_CHANGED);
        }
        if (!before.lid().equals(now.lid()) || before.lmc() != now.lmc()) {
            events.add(LID_CHANGED);
        }
        if (!before.smLid().equals(now.smLid()) || before.smServiceLevel() != now.smServiceLevel()) {
            events.add(SM_CHANGED);
        }
        if (!before.node().equals(now.node())
                || !before.nodeName().equals(now.nodeName())
                || !before.gid().equals(now.gid())
                || !before.pKeys().equals(now.pKeys())) {
            events.add(IDENTITY_CHANGED);
        }
        return events;
    }
}
