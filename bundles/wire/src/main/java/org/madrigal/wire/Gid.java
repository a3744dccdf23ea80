package org.madrigal.wire;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.StringJoiner;

/** A 128-bit global identifier, written as an IPv6 address. */
public record Gid(long prefix, long interfaceId) {
    public static final long LINK_LOCAL_PREFIX = 0xFE80_0000_0000_0000L;
    /** With the subnet's prefix, the GID of whichever port the subnet administrator is on. */
    public static final long SA_INTERFACE_ID = 0x0200_0000_0000_0002L;

    public static final Gid ZERO = new Gid(0, 0);

    private static final int GROUPS = 8;
    private static final long IPV4_MAPPED = 0xFFFF_0000_0000L;

    public static Gid of(long prefix, Guid port) {
        return new Gid(prefix, port.value());
    }

    /**
     * Reads an IPv6 address in any of its forms, and never looks up a name.
     *
     * @throws IllegalArgumentException for anything else
     */
    public static Gid parse(String text) {
        try {
            // The brackets make it a literal, so no name is ever looked up.
            var bytes = ByteBuffer.wrap(
                    InetAddress.getByName("[" + text.strip() + "]").getAddress());
            return bytes.remaining() == Integer.BYTES
                    ? new Gid(0, IPV4_MAPPED | Integer.toUnsignedLong(bytes.getInt()))
                    : new Gid(bytes.getLong(), bytes.getLong());
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("'" + text + "' is not a GID", e);
        }
    }

    public boolean isMulticast() {
        return prefix >>> 56 == 0xFF;
    }

    /** The short form of RFC 5952, which the stock tools print too. */
    @Override
    public String toString() {
        int gapStart = 0;
        int gapLength = 0;
        int run = 0;
        for (int i = 0; i < GROUPS; i++) {
            run = group(i) == 0 ? run + 1 : 0;
            if (run > gapLength) {
                gapLength = run;
                gapStart = i + 1 - run;
            }
        }
        return gapLength < 2 ? groups(0, GROUPS) : groups(0, gapStart) + "::" + groups(gapStart + gapLength, GROUPS);
    }

    private String groups(int from, int to) {
        var text = new StringJoiner(":");
        for (int i = from; i < to; i++) {
            text.add(Integer.toHexString(group(i)));
        }
        return text.toString();
    }

    private int group(int index) {
        return (int) ((index < 4 ? prefix : interfaceId) >>> (48 - 16 * (index % 4))) & 0xFFFF;
    }
}
