package org.madrigal.api;

/**
 * The size of a queue pair.
 *
 * @param sendDepth how many sends the driver takes at once; more wait in the core, in order
 * @param receiveDepth how many received packets can wait for the event loop
 * @param gatherElements how many pieces one send may have
 */
public record QpLimits(int sendDepth, int receiveDepth, int gatherElements) {
    /** What Linux gives QP0 and QP1. */
    public static final QpLimits DEFAULT = new QpLimits(128, 512, 2);
}
