package org.madrigal.monitor;

/** How much a sweep was asked to look at, in rising order. A {@link Check} that is costly chooses by it. */
public enum Depth {
    /** A background sweep, or {@link Subnet#sweepCounters}. */
    ROUTINE,
    /** {@link Subnet#sweep}: somebody waits to see all as it is now. */
    FULL,
    /** {@link Subnet#check}: also what takes seconds, and with no {@linkplain Inspection#grace grace time}. */
    THOROUGH
}
