package org.madrigal.driver.sim.internal;

import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** The condition of a cable: whether it is plugged in, and the most that it carries. */
record Cable(boolean plugged, LinkWidth widest, LinkSpeed fastest) {
    static final Cable SOUND = new Cable(true, LinkWidth.X12, LinkSpeed.XDR);
}
