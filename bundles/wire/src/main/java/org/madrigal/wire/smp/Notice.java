package org.madrigal.wire.smp;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;

/** What a trap carries. The trap's number says how to read {@link #DETAILS}; the nested types read three kinds. */
public final class Notice extends Attribute<Notice> {
    // The values of NOTICE_TYPE.
    public static final int FATAL = 0;
    public static final int URGENT = 1;
    public static final int SECURITY = 2;
    public static final int SUBNET_MANAGEMENT = 3;
    public static final int INFORMATIONAL = 4;

    private static final int ID = 0x0002;
    private static final int DETAILS_SIZE = 54;
    private static final Layout<Notice> LAYOUT = new Layout<>();

    public static final IntField<Notice> IS_GENERIC = LAYOUT.number("NoticeIsGeneric", 1);
    public static final IntField<Notice> NOTICE_TYPE = LAYOUT.number("NoticeType", 7);
    public static final IntField<Notice> PRODUCER_TYPE = LAYOUT.coded("NoticeProducerType", 24, NodeType::text);
    public static final IntField<Notice> TRAP_NUMBER = LAYOUT.number("NoticeTrapNumber", 16);
    public static final Field<Notice, Lid> ISSUER_LID = LAYOUT.lid("NoticeIssuerLID");
    public static final IntField<Notice> TOGGLE = LAYOUT.number("NoticeToggle", 1);
    public static final IntField<Notice> COUNT = LAYOUT.number("NoticeCount", 15);

    /** Shown by its length alone, since the details of a security trap hold a key. */
    public static final Field<Notice, Payload> DETAILS =
            LAYOUT.bytes("NoticeDataDetails", DETAILS_SIZE, Payload::toString);

    public static final AttributeType<Notice> TYPE = LAYOUT.build("Notice", MadClass.SMP, ID, 64, Notice::new);

    private Notice(Contents<Notice> contents) {
        super(contents);
    }

    /** A generic notice, as opposed to a vendor's own. */
    public static Notice generic(int type, NodeType producer, int trapNumber, Lid issuer, Attribute<?> details) {
        return TYPE.builder()
                .set(IS_GENERIC, 1)
                .set(NOTICE_TYPE, type)
                .set(PRODUCER_TYPE, producer.code())
                .set(TRAP_NUMBER, trapNumber)
                .set(ISSUER_LID, issuer)
                .set(DETAILS, details.toPayload())
                .build();
    }

    /** Trap 128, as a switch sends it. */
    public static Notice linkChange(Lid switchLid) {
        return generic(
                URGENT,
                NodeType.SWITCH,
                LinkChange.TRAP,
                switchLid,
                LinkChange.TYPE.zero().with(LinkChange.LID, switchLid));
    }

    /** Whether this is the generic trap of that number. A vendor's notice has a device ID in the number's place. */
    public boolean isTrap(int number) {
        return get(IS_GENERIC) == 1 && get(TRAP_NUMBER) == number;
    }

    /** Reads the details as that kind, whatever the trap: ask {@link #isTrap} first. */
    public <D extends Attribute<D>> D details(AttributeType<D> kind) {
        return kind.decode(get(DETAILS));
    }

    /** A port of a switch went up or down. */
    public static final class LinkChange extends Attribute<LinkChange> {
        public static final int TRAP = 128;

        private static final Layout<LinkChange> LAYOUT = new Layout<>();

        public static final Field<LinkChange, Lid> LID = LAYOUT.lid("NoticeDataLID");

        public static final AttributeType<LinkChange> TYPE =
                LAYOUT.reserved(416).build("Trap128", MadClass.SMP, ID, DETAILS_SIZE, LinkChange::new);

        private LinkChange(Contents<LinkChange> contents) {
            super(contents);
        }
    }

    /** A port's capabilities, its enabled rates or its node's description changed. */
    public static final class LocalChange extends Attribute<LocalChange> {
        public static final int TRAP = 144;

        /** A bit of {@link #CHANGE_FLAGS}, which is valid if {@link #OTHER_CHANGES} is 1. */
        public static final int DESCRIPTION_CHANGED = 1;

        private static final Layout<LocalChange> LAYOUT = new Layout<>();

        public static final Field<LocalChange, Lid> LID = LAYOUT.reserved(16).lid("NoticeDataTrap144LID");
        public static final IntField<LocalChange> OTHER_CHANGES =
                LAYOUT.reserved(15).number("OtherLocalChanges", 1);
        public static final LongField<LocalChange> CAPABILITY_MASK = LAYOUT.longNumber("NoticeDataTrap144CapMask", 32);
        public static final IntField<LocalChange> CHANGE_FLAGS = LAYOUT.hex("ChangeFlags", 16);
        public static final IntField<LocalChange> CAPABILITY_MASK2 = LAYOUT.hex("CapabilityMask2", 16);

        public static final AttributeType<LocalChange> TYPE =
                LAYOUT.reserved(320).build("Trap144", MadClass.SMP, ID, DETAILS_SIZE, LocalChange::new);

        private LocalChange(Contents<LocalChange> contents) {
            super(contents);
        }
    }

    /** An SMP came with the wrong M_Key. */
    public static final class BadMKey extends Attribute<BadMKey> {
        public static final int TRAP = 256;

        private static final Layout<BadMKey> LAYOUT = new Layout<>();

        public static final Field<BadMKey, Lid> LID = LAYOUT.reserved(16).lid("Lid");
        public static final Field<BadMKey, Lid> DR_SLID = LAYOUT.lid("DrSLID");
        public static final IntField<BadMKey> METHOD = LAYOUT.hex("Method", 8);
        public static final IntField<BadMKey> ATTRIBUTE_ID = LAYOUT.reserved(8).hex("AttributeID", 16);
        public static final LongField<BadMKey> ATTRIBUTE_MODIFIER = LAYOUT.longHex("AttributeModifier", 32);
        public static final LongField<BadMKey> M_KEY = LAYOUT.key("Mkey", 64);
        public static final IntField<BadMKey> DR_NOTICE = LAYOUT.reserved(8).number("DRNotice", 1);
        public static final IntField<BadMKey> DR_PATH_TRUNCATED = LAYOUT.number("DRPathTruncated", 1);
        public static final IntField<BadMKey> DR_HOP_COUNT = LAYOUT.number("DRHopCount", 6);
        public static final Field<BadMKey, Payload> DR_RETURN_PATH = LAYOUT.bytes("DRReturnPath", 30, Payload::toHex);

        public static final AttributeType<BadMKey> TYPE =
                LAYOUT.build("Trap256", MadClass.SMP, ID, DETAILS_SIZE, BadMKey::new);

        private BadMKey(Contents<BadMKey> contents) {
            super(contents);
        }
    }
}
