package org.madrigal.driver.sim.internal.hardware;

import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** The condition of a cable: whether it is plugged in, and the most that it carries. */
public record Cable(boolean plugged, LinkWidth widest, LinkSpeed fastest) {
    static final Cable HEALTHY = new Cable(true, LinkWidth.X12, LinkSpeed.XDR);
}
