package org.madrigal.api;

import org.madrigal.wire.MadClass;

/** The two management interfaces of a port. */
public enum QpType {
    /** QP0, for SMPs. */
    SMI,
    /** QP1, for every other class. */
    GSI;

    public static QpType of(MadClass madClass) {
        return madClass.isSmp() ? SMI : GSI;
    }
}
