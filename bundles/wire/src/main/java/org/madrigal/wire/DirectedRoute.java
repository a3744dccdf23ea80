package org.madrigal.wire;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The exit port at each hop from the local port. Written as the stock tools do: {@code 0,1,19}. */
public final class DirectedRoute implements Destination {
    public static final int MAX_HOPS = 63;

    /** No hops: the local port itself. */
    public static final DirectedRoute LOCAL = new DirectedRoute(new byte[0]);

    private final byte[] ports;

    DirectedRoute(byte[] ports) {
        this.ports = ports;
    }

    /** The route through these exit ports, without the leading 0 of the written form. */
    public static DirectedRoute of(int... ports) {
        DirectedRoute route = LOCAL;
        for (int port : ports) {
            route = route.then(port);
        }
        return route;
    }

    /**
     * Reads the written form.
     *
     * @throws IllegalArgumentException unless it starts with 0 and has at most 63 hops
     */
    public static DirectedRoute parse(String text) {
        int[] numbers;
        try {
            numbers = Arrays.stream(text.split(",", -1)).mapToInt(Bits::parse).toArray();
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a directed route such as 0,1,19", e);
        }
        if (numbers[0] != 0) {
            throw new IllegalArgumentException("the directed route '" + text + "' must start with 0, the local port");
        }
        return of(Arrays.copyOfRange(numbers, 1, numbers.length));
    }

    public int hops() {
        return ports.length;
    }

    /** The exit port of a hop, from 1 to {@link #hops}. */
    public int port(int hop) {
        return Byte.toUnsignedInt(ports[hop - 1]);
    }

    /**
     * This route and one more hop.
     *
     * @throws IllegalArgumentException past {@link #MAX_HOPS}
     */
    public DirectedRoute then(int port) {
        if (ports.length == MAX_HOPS) {
            throw new IllegalArgumentException("a directed route has at most " + MAX_HOPS + " hops: " + this);
        }
        byte[] longer = Arrays.copyOf(ports, ports.length + 1);
        longer[ports.length] = (byte) Bits.require("a port number", port, 8);
        return new DirectedRoute(longer);
    }

    /** The first {@code hops} hops of this route. */
    public DirectedRoute first(int hops) {
        return new DirectedRoute(Arrays.copyOf(ports, Math.min(hops, ports.length)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DirectedRoute route && Arrays.equals(ports, route.ports);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(ports);
    }

    @Override
    public String toString() {
        var text = new StringBuilder("0");
        for (int hop = 1; hop <= ports.length; hop++) {
            text.append(',').append(port(hop));
        }
        return text.toString();
    }
}
