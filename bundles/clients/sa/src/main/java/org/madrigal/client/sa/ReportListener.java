package org.madrigal.client.sa;

import org.madrigal.api.MadPort;
import org.madrigal.wire.sa.Report;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A whiteboard service that hears what the SA reports, for the subscriptions of all bundles, or the listener of one
 * subscription. Calls come one at a time
 * and in order, on a thread that the listener may block. Up to 65,536 reports wait for it.
 */
@ConsumerType
@FunctionalInterface
public interface ReportListener {
    /** Called once for each event, however often the SA repeats it and however many subscriptions cover it. */
    void reported(MadPort port, Report report);

    /** Reports may have been lost: a subscription has been renewed after a gap, or this listener fell behind. */
    default void missed(MadPort port) {}
}
