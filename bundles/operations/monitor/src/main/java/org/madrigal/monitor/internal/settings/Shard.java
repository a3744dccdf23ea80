package org.madrigal.monitor.internal.settings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.wire.Guid;

/** One of several parts of a fabric, counted from 1. A node's part depends on its GUID alone. */
public record Shard(int number, int count) {
    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,4})\\s*(?:/|of)\\s*(\\d{1,4})");
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    static Shard parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (parts.matches()) {
            var shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
            if (shard.number >= 1 && shard.number <= shard.count) {
                return shard;
            }
        }
        throw new IllegalArgumentException("shard must be i/n with i from 1 to n, not '" + text + "'");
    }

    /** Vendors count GUIDs in steps, which a plain remainder would put in one part. */
    public boolean owns(Guid node) {
        return ((node.value() * GOLDEN_RATIO) >>> 32) % count == number - 1;
    }
}
