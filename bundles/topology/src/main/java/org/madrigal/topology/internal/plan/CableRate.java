package org.madrigal.topology.internal.plan;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/**
 * What a plan says of a link's rate. Any part may be unknown.
 *
 * @param gbps of all lanes together, as the rate is sold: 56 for 4x FDR. 0 if the plan has none
 */
public record CableRate(LinkWidth width, LinkSpeed speed, int gbps) {
    public static final CableRate ANY = new CableRate(LinkWidth.UNKNOWN, LinkSpeed.UNKNOWN, 0);

    public static CableRate of(Port port) {
        return new CableRate(port.width(), port.speed(), 0);
    }

    /** A lane's rate as it is sold. */
    public static double laneGbps(LinkSpeed speed) {
        return switch (speed) {
            case SDR, DDR, QDR -> speed.signalGbps();
            default -> Math.ceil(speed.dataGbps());
        };
    }

    /** Negative if the link is narrower or slower than this, else positive if it is wider or faster. What is unknown agrees. */
    public int compareWith(Port link) {
        boolean hasWidth = link.width() != LinkWidth.UNKNOWN;
        boolean hasSpeed = link.speed() != LinkSpeed.UNKNOWN;
        int byWidth = hasWidth && width != LinkWidth.UNKNOWN ? link.width().lanes() - width.lanes() : 0;
        int bySpeed = hasSpeed && speed != LinkSpeed.UNKNOWN ? link.speed().compareTo(speed) : 0;
        int byTotal =
                hasWidth && hasSpeed && gbps != 0 ? (int) (link.width().lanes() * laneGbps(link.speed())) - gbps : 0;
        int lowest = Math.min(byWidth, Math.min(bySpeed, byTotal));
        return lowest < 0 ? lowest : Math.max(byWidth, Math.max(bySpeed, byTotal));
    }

    /** Such as {@code 4x HDR} or {@code 400G}; empty for any rate. */
    @Override
    public String toString() {
        return Stream.of(
                        width == LinkWidth.UNKNOWN ? "" : width.toString(),
                        speed == LinkSpeed.UNKNOWN ? "" : speed.toString(),
                        gbps == 0 ? "" : gbps + "G")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
