package org.madrigal.wire;

import java.util.StringJoiner;

/** The status of a response. For a directed-route SMP it leaves out the direction bit. */
public record Status(int code) {
    public static final Status OK = new Status(0);
    public static final Status BUSY = new Status(0x0001);
    public static final Status REDIRECT = new Status(0x0002);
    public static final Status BAD_VERSION = new Status(0x0004);
    public static final Status UNSUPPORTED_METHOD = new Status(0x0008);
    public static final Status UNSUPPORTED_ATTRIBUTE = new Status(0x000C);
    public static final Status INVALID_VALUE = new Status(0x001C);

    public Status {
        Bits.require("a status", code, 16);
    }

    public boolean isOk() {
        return code == 0;
    }

    public boolean isBusy() {
        return (code & BUSY.code) != 0;
    }

    public boolean isRedirect() {
        return (code & REDIRECT.code) != 0;
    }

    /** The code and its meaning, such as {@code 0x0001 (busy)}. */
    @Override
    public String toString() {
        var meaning = new StringJoiner(", ", " (", ")").setEmptyValue("");
        if (isBusy()) {
            meaning.add("busy");
        }
        if (isRedirect()) {
            meaning.add("redirect");
        }
        switch (code & 0x1C) {
            case 0x04 -> meaning.add("unsupported version");
            case 0x08 -> meaning.add("unsupported method");
            case 0x0C -> meaning.add("unsupported method and attribute");
            case 0x1C -> meaning.add("invalid field or modifier");
            default -> {}
        }
        return "0x%04x".formatted(code) + meaning;
    }
}
