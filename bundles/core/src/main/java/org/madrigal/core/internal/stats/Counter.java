package org.madrigal.core.internal.stats;

/** What a port counts, apart from drops. */
public enum Counter {
    PACKETS_SENT,
    PACKETS_RECEIVED,
    /** Directed-route SMPs that a switch passed on. */
    PACKETS_FORWARDED,
    /** Packets that waited for room in a send queue. */
    PACKETS_DEFERRED,

    /** Sends of clients. Each ends in one of the six that follow. */
    SENDS_POSTED,
    SENDS_SENT,
    SENDS_ANSWERED,
    SENDS_TIMED_OUT,
    SENDS_CANCELLED,
    SENDS_FLUSHED,
    SENDS_FAILED,
    RETRIES,
    BUSY_RETRIES,
    REDIRECTS_FOLLOWED,

    /** Incoming requests that went to an agent. */
    REQUESTS_DISPATCHED,
    /** Incoming requests that waited for an agent's successor. */
    REQUESTS_HELD
}
