package org.madrigal.client.cc;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;

/** The CC_Key. Unless it is 0 every Set needs it, and with the protect bit every Get too. */
public final class CongestionKeyInfo extends Attribute<CongestionKeyInfo> {
    private static final Layout<CongestionKeyInfo> LAYOUT = new Layout<>();

    public static final LongField<CongestionKeyInfo> KEY = LAYOUT.key("CC_Key", 64);
    public static final IntField<CongestionKeyInfo> PROTECT = LAYOUT.number("CC_KeyProtectBit", 1);
    /** Seconds from a violation until the protect bit is cleared, unless the key is used meanwhile. 0 is for ever. */
    public static final IntField<CongestionKeyInfo> LEASE_PERIOD =
            LAYOUT.reserved(15).number("CC_KeyLeasePeriod", 16);
    /** A Set of 0 clears it, and of any other value leaves it. */
    public static final IntField<CongestionKeyInfo> VIOLATIONS = LAYOUT.number("CC_KeyViolations", 16);

    public static final AttributeType<CongestionKeyInfo> TYPE =
            LAYOUT.reserved(16).build("CongestionKeyInfo", CongestionClient.CLASS, 0x12, 16, CongestionKeyInfo::new);

    private CongestionKeyInfo(Contents<CongestionKeyInfo> contents) {
        super(contents);
    }
}
