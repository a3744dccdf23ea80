package org.madrigal.wire;

/**
 * A management class at one version: the protocol that a MAD belongs to.
 *
 * @param oui the vendor, for classes 0x30 to 0x4F; otherwise 0
 */
public record MadClass(int id, int version, int oui) {
    public static final MadClass SMP = of(0x01, 1);
    public static final MadClass DIRECTED_SMP = of(0x81, 1);
    public static final MadClass SA = of(0x03, 2);
    public static final MadClass PM = of(0x04, 1);

    static final int BASEBOARD = 0x05;

    /** Refuses an OUI for a class that carries none. */
    public MadClass {
        Bits.require("a management class", id, 8);
        Bits.require("a class version", version, 8);
        Bits.require("an OUI", oui, 24);
        if (oui != 0 && !hasOui(id)) {
            throw new IllegalArgumentException("class 0x%02x carries no OUI: only 0x30 to 0x4f do".formatted(id));
        }
    }

    public static MadClass of(int id, int version) {
        return new MadClass(id, version, 0);
    }

    /** Version 1 of a class in the second vendor range, 0x30 to 0x4F. */
    public static MadClass vendor(int id, int oui) {
        return new MadClass(id, 1, oui);
    }

    /** Whether the class travels on QP0. */
    public boolean isSmp() {
        return id == 0x01 || id == 0x81;
    }

    public boolean hasOui() {
        return hasOui(id);
    }

    public boolean supportsRmpp() {
        return supportsRmpp(id);
    }

    /** The length of all headers, and so the offset of the data. */
    public int headerLength() {
        return headerLength(id);
    }

    /** How much data one MAD or one RMPP segment holds. */
    public int dataLength() {
        return isSmp() ? 64 : Mad.SIZE - headerLength();
    }

    static boolean hasOui(int id) {
        return id >= 0x30 && id <= 0x4F;
    }

    static boolean supportsRmpp(int id) {
        return id == 0x03 || id == 0x06 || id == 0x10 || id == 0x12 || hasOui(id);
    }

    static int headerLength(int id) {
        return switch (id) {
            case 0x03 -> 56;
            case 0x01, 0x81, 0x04, 0x05, 0x06, 0x10, 0x12, 0x21 -> 64;
            default -> hasOui(id) ? 40 : 24;
        };
    }

    @Override
    public String toString() {
        String name = switch (id) {
            case 0x01 -> "SMP";
            case 0x81 -> "DR-SMP";
            case 0x03 -> "SA";
            case 0x04 -> "PM";
            default -> hasOui() ? "0x%02x/0x%06x".formatted(id, oui) : "0x%02x".formatted(id);
        };
        return version == (id == SA.id ? SA.version : 1) ? name : name + " v" + version;
    }
}
