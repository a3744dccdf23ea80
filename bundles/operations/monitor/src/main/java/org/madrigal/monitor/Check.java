package org.madrigal.monitor;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A whiteboard service that looks for one kind of fault at the end of each sweep. What it reports is in the console, the
 * events, the metrics and the page, until a run that can see its place no longer reports it. Of several for one kind, the best-ranked runs.
 */
@ConsumerType
public interface Check {
    /** Asked once, when the check is published. */
    Rule rule();

    /**
     * Reports all that is wrong now. It runs on a worker, and at the same time for different subnets. If it throws, or takes
     * longer than about ten seconds and is interrupted, its earlier findings stand and the sweep says that it is incomplete.
     */
    void run(Inspection sweep) throws Exception;
}
