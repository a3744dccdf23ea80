package org.madrigal.driver.sim.internal.hardware;

import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortState;

/**
 * The condition of a cable: whether it is plugged in, and the most that it carries.
 *
 * @param furthest the state in which the built-in SM leaves its link
 */
public record Cable(boolean plugged, LinkWidth widest, LinkSpeed fastest, PortState furthest) {
    static final Cable HEALTHY = new Cable(true, LinkWidth.X12, LinkSpeed.XDR, PortState.ACTIVE);
}
