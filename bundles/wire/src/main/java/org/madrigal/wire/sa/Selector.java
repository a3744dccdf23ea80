package org.madrigal.wire.sa;

import java.util.Arrays;

/** How a query's MTU, rate or packet lifetime is compared. An answer always has {@link #EXACTLY}. */
public enum Selector {
    GREATER(0),
    LESS(1),
    EXACTLY(2),
    /** The largest MTU or rate, or the shortest lifetime. */
    BEST(3);

    private final int code;

    Selector(int code) {
        this.code = code;
    }

    public static Selector of(int code) {
        return Arrays.stream(values())
                .filter(selector -> selector.code == code)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("a selector must be 0 to 3, not " + code));
    }

    public int code() {
        return code;
    }
}
