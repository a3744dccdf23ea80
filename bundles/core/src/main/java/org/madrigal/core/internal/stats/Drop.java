package org.madrigal.core.internal.stats;

/** Why the core dropped a packet. Drivers and protocols add reasons of their own. */
public enum Drop {
    BAD_BASE_VERSION,
    WRONG_QUEUE_PAIR,
    BAD_CM_METHOD,
    RECEIVE_LIST_FULL,
    BACKLOG_FULL,
    BAD_DIRECTED_ROUTE,
    NO_SMI,
    NO_RMPP,
    /** A late or duplicate response, or one that nobody asked for. */
    UNMATCHED_RESPONSE,
    CANCELLED_RESPONSE,
    CLIENT_QUEUE_FULL,
    /** A Get or Set is still answered, with status 0x000C. */
    UNCLAIMED_REQUEST,
    /** Answered with Busy where the method has a response. */
    AGENT_QUEUE_FULL,
    /** Too many requests wait for an agent's successor. Answered with Busy too. */
    WAITING_ROOM_FULL,
    AGENT_FAILED,
    /** A Set or Delete that came again. If the first has been answered, that reply is sent again. */
    REPEATED_SET,
    /** A reply or a forwarded SMP that could not be sent. */
    SEND_FAILED,
    /** Only the snooper's copy is lost. */
    SNOOPER_QUEUE_FULL,
    LISTENER_QUEUE_FULL
}
