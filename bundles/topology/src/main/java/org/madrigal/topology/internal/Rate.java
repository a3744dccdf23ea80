package org.madrigal.topology.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/**
 * What a line says about a link's rate: in a dump the one observed, in a net file the widths and speeds enabled.
 *
 * @param widths a mask of {@link LinkWidth} codes
 * @param speed the fastest
 */
public record Rate(int widths, LinkSpeed speed, boolean observed) {
    /** What ibsim gives a link whose line says nothing. */
    static final Rate DEFAULT = new Rate(LinkWidth.X4.code(), LinkSpeed.SDR, false);

    /** From the two halves of {@code 4xHDR}. */
    static Rate observed(@Nullable String lanes, String speed) {
        return new Rate(
                lanes == null ? 0 : LinkWidth.ofLanes(Integer.parseInt(lanes)).code(),
                Arrays.stream(LinkSpeed.values())
                        .filter(known -> known.name().equalsIgnoreCase(speed))
                        .findAny()
                        .orElse(LinkSpeed.UNKNOWN),
                true);
    }

    /** Applies {@code w=}, {@code s=} or {@code e=}. An extended speed wins over a plain one, in whichever order. */
    Rate with(char option, String value) {
        return switch (option) {
            case 'w' -> {
                int mask = Numbers.parse("a mask of widths", value, observed ? 0 : 1, observed ? 255 : 31);
                yield observed && widths != 0 ? this : new Rate(mask, speed, observed);
            }
            case 's' -> {
                int fastest = Integer.highestOneBit(Numbers.parse("a mask of speeds", value, 0, observed ? 15 : 7));
                // Devices at an extended speed report 0 here, which ibsim takes for QDR.
                LinkSpeed plain = fastest == 0 ? LinkSpeed.QDR : LinkSpeed.of(fastest, 0, 0);
                yield observed || speed.extendedCode() != 0 ? this : new Rate(widths, plain, false);
            }
            default -> {
                int fastest = Integer.highestOneBit(Numbers.parse("a mask of extended speeds", value, 0, 255));
                LinkSpeed extended = LinkSpeed.of(0, fastest, 0);
                yield extended == LinkSpeed.UNKNOWN || speed == LinkSpeed.XDR
                        ? this
                        : new Rate(widths, extended, observed);
            }
        };
    }

    /** The rate of a link with these two ends, if they can be those of one link. */
    public Optional<Rate> agreedWith(Rate other) {
        if (observed != other.observed) {
            return Optional.of(observed ? this : other);
        }
        boolean widthUnknown = width() == LinkWidth.UNKNOWN || other.width() == LinkWidth.UNKNOWN;
        int common = widthUnknown ? widths | other.widths : widths & other.widths;
        LinkSpeed slower = Collections.min(List.of(speed, other.speed));
        LinkSpeed faster = Collections.max(List.of(speed, other.speed));
        // The tools see FDR10 only on devices that they know, and QDR on the others.
        boolean sameSpeed = slower == faster
                || slower == LinkSpeed.UNKNOWN
                || (slower == LinkSpeed.QDR && faster == LinkSpeed.FDR10);
        if ((common == 0 && !widthUnknown) || (observed && !sameSpeed)) {
            return Optional.empty();
        }
        return Optional.of(new Rate(common, observed ? faster : slower, observed));
    }

    /** The narrower width and the slower speed of the two. */
    public Rate orLower(Rate other) {
        return new Rate(
                Collections.min(List.of(width(), other.width())).code(),
                Collections.min(List.of(speed, other.speed)),
                observed);
    }

    public boolean isKnown() {
        return width() != LinkWidth.UNKNOWN && speed != LinkSpeed.UNKNOWN;
    }

    public LinkWidth width() {
        return LinkWidth.widestOf(widths);
    }

    @Override
    public String toString() {
        return width().toString() + speed;
    }
}
