package org.madrigal.api;

import org.osgi.annotation.versioning.ProviderType;

/**
 * A queue pair beside QP1. Requests that come in on it go to the same agents as those on QP1. It closes when the device
 * goes away. If the view of the port that opened it closes, it stays until no packet has come for one grace time (5 s by
 * default), so that an update of its bundle costs no request.
 */
@ProviderType
public interface QueuePair extends AutoCloseable {
    int number();

    int qKey();

    QpLimits limits();

    boolean isOpen();

    /** Flushes what is still posted on it. Any thread may call it, more than once too. */
    @Override
    void close();
}
