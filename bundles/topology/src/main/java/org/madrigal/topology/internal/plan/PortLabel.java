package org.madrigal.topology.internal.plan;

import java.util.Locale;

/**
 * A port as a plan writes it.
 *
 * @param part the host's adapter, such as {@code mlx5_0}, or the director's chip, such as {@code L2/U1}; else empty
 * @param number the port's number on its node
 */
public record PortLabel(String text, Form form, String part, int number) {
    public static final int LAST_PORT = 254;

    public enum Form {
        /** {@code 7}, {@code P7} or {@code Port 7}. */
        NUMBER,
        /** {@code 4/1} or {@code sw4p1}: one of the two ports in a cage. */
        HALF_CAGE,
        /** {@code 1/4/1/2}: one of four. */
        QUARTER_CAGE,
        /** {@code 1/7}: module 1 of a switch whose cages are not split. */
        MODULE,
        /** {@code Blade 2_Port 1/7}. */
        CHIP,
        /** {@code mlx5_0}. */
        ADAPTER
    }

    public PortLabel {
        if (number < 1 || number > LAST_PORT + 1) {
            throw new IllegalArgumentException("there is no port " + number);
        }
    }

    public static PortLabel of(int number) {
        return new PortLabel(Integer.toString(number), Form.NUMBER, "", number);
    }

    /** The same for every spelling of one port of a host. */
    public String key() {
        return form == Form.NUMBER ? Integer.toString(number) : text.toLowerCase(Locale.ROOT);
    }
}
