package org.madrigal.api;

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
    CAPABILITIES_CHANGED
}
