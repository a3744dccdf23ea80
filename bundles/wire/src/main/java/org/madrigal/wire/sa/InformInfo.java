package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.smp.Notice;

/** A subscription: the notices that a port wants reported to it. All ones in a number match any. */
public final class InformInfo extends Attribute<InformInfo> {
    /** About a second. */
    private static final int USUAL_RESPONSE_TIME = 18;

    private static final Layout<InformInfo> LAYOUT = new Layout<>();

    /** The issuer. With GID 0, the range of LIDs counts instead. */
    public static final Field<InformInfo, Gid> GID = LAYOUT.gid("GID");

    public static final Field<InformInfo, Lid> FIRST_LID = LAYOUT.lid("LIDRangeBegin");
    public static final Field<InformInfo, Lid> LAST_LID = LAYOUT.lid("LIDRangeEnd");
    public static final IntField<InformInfo> IS_GENERIC = LAYOUT.reserved(16).number("IsGeneric", 8);
    public static final IntField<InformInfo> SUBSCRIBE = LAYOUT.number("Subscribe", 8);
    public static final IntField<InformInfo> NOTICE_TYPE = LAYOUT.hex("Type", 16);
    /** The device ID, for a vendor's notices. */
    public static final IntField<InformInfo> TRAP_NUMBER = LAYOUT.number("TrapNumber", 16);
    /** The SA shows it to trusted callers alone. */
    public static final LongField<InformInfo> QP = LAYOUT.key("QPN", 24);

    public static final IntField<InformInfo> RESPONSE_TIME = LAYOUT.reserved(3).number("RespTimeValue", 5);
    /** The vendor ID, for a vendor's notices. */
    public static final IntField<InformInfo> PRODUCER_TYPE = LAYOUT.reserved(8).hex("ProducerType", 24);

    public static final AttributeType<InformInfo> TYPE =
            LAYOUT.build("InformInfo", MadClass.SA, 0x0003, 36, InformInfo::new);

    private InformInfo(Contents<InformInfo> contents) {
        super(contents);
    }

    /** Every generic trap, from any port. */
    public static InformInfo allTraps() {
        return trap(TRAP_NUMBER.max());
    }

    /** One generic trap, from any port. */
    public static InformInfo trap(int number) {
        return TYPE.builder()
                .set(FIRST_LID, Lid.PERMISSIVE)
                .set(IS_GENERIC, 1)
                .set(SUBSCRIBE, 1)
                .set(NOTICE_TYPE, NOTICE_TYPE.max())
                .set(TRAP_NUMBER, number)
                .set(RESPONSE_TIME, USUAL_RESPONSE_TIME)
                .set(PRODUCER_TYPE, PRODUCER_TYPE.max())
                .build();
    }

    public boolean covers(Report report) {
        Notice notice = report.get(Report.NOTICE);
        return coversIssuer(report.get(Report.ISSUER_GID), notice.get(Notice.ISSUER_LID))
                && (get(IS_GENERIC) != 0) == (notice.get(Notice.IS_GENERIC) != 0)
                && admits(NOTICE_TYPE, notice.get(Notice.NOTICE_TYPE))
                && admits(TRAP_NUMBER, notice.get(Notice.TRAP_NUMBER))
                && admits(PRODUCER_TYPE, notice.get(Notice.PRODUCER_TYPE));
    }

    private boolean coversIssuer(Gid gid, Lid lid) {
        if (!get(GID).equals(Gid.ZERO)) {
            return get(GID).equals(gid);
        }
        return get(FIRST_LID).isPermissive()
                || (get(FIRST_LID).compareTo(lid) <= 0 && lid.compareTo(get(LAST_LID)) <= 0);
    }

    private boolean admits(IntField<InformInfo> field, int value) {
        return get(field) == field.max() || get(field) == value;
    }
}
