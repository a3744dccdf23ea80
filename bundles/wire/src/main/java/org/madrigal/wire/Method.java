package org.madrigal.wire;

import java.util.stream.IntStream;

/** The method byte of a MAD, response bit included. There is one instance for each code. */
public final class Method {
    private static final Method[] ALL =
            IntStream.range(0, 256).mapToObj(Method::new).toArray(Method[]::new);
    private static final int RESPONSE_BIT = 0x80;

    public static final Method GET = of(0x01);
    public static final Method SET = of(0x02);
    public static final Method SEND = of(0x03);
    public static final Method TRAP = of(0x05);
    public static final Method REPORT = of(0x06);
    public static final Method TRAP_REPRESS = of(0x07);
    public static final Method GET_TABLE = of(0x12);
    public static final Method GET_MULTI = of(0x14);
    public static final Method DELETE = of(0x15);
    public static final Method GET_RESP = of(0x81);

    private final int code;

    private Method(int code) {
        this.code = code;
    }

    public static Method of(int code) {
        return ALL[(int) Bits.require("a method", code, 8)];
    }

    public int code() {
        return code;
    }

    public boolean isResponse() {
        return (code & RESPONSE_BIT) != 0 || this == TRAP_REPRESS;
    }

    /** The method that answers this one. */
    public Method response() {
        if (this == SET) {
            return GET_RESP;
        }
        return this == TRAP ? TRAP_REPRESS : of(code | RESPONSE_BIT);
    }

    @Override
    public String toString() {
        return switch (code) {
            case 0x01 -> "Get";
            case 0x02 -> "Set";
            case 0x03 -> "Send";
            case 0x05 -> "Trap";
            case 0x06 -> "Report";
            case 0x07 -> "TrapRepress";
            case 0x12 -> "GetTable";
            case 0x14 -> "GetMulti";
            case 0x15 -> "Delete";
            case 0x81, 0x86, 0x92, 0x94, 0x95 -> of(code & ~RESPONSE_BIT) + "Resp";
            default -> "Method0x%02x".formatted(code);
        };
    }
}
