package org.madrigal.wire.smp;

/** What kind of node a port belongs to. */
public enum NodeType {
    /** Any code that is not one of the others. */
    UNKNOWN(0, "?"),
    CA(1, "Channel Adapter"),
    SWITCH(2, "Switch"),
    ROUTER(3, "Router");

    private final int code;
    private final String text;

    NodeType(int code, String text) {
        this.code = code;
        this.text = text;
    }

    public static NodeType of(int code) {
        return switch (code) {
            case 1 -> CA;
            case 2 -> SWITCH;
            case 3 -> ROUTER;
            default -> UNKNOWN;
        };
    }

    public int code() {
        return code;
    }

    static String text(int code) {
        return of(code) == UNKNOWN ? "?(" + code + ")?" : of(code).text;
    }
}
