package org.madrigal.wire;

/** What a class's agent can do, and where its requests and traps should go. Every class on QP1 has it. */
public final class ClassPortInfo extends Attribute<ClassPortInfo> {
    private static final Layout<ClassPortInfo> LAYOUT = new Layout<>();

    public static final IntField<ClassPortInfo> BASE_VERSION = LAYOUT.number("BaseVersion", 8);
    public static final IntField<ClassPortInfo> CLASS_VERSION = LAYOUT.number("ClassVersion", 8);
    public static final IntField<ClassPortInfo> CAPABILITY_MASK = LAYOUT.hex("CapabilityMask", 16);
    public static final IntField<ClassPortInfo> CAPABILITY_MASK2 = LAYOUT.hex("CapabilityMask2", 27);
    public static final IntField<ClassPortInfo> RESPONSE_TIME = LAYOUT.hex("RespTimeValue", 5);
    public static final Field<ClassPortInfo, Gid> REDIRECT_GID = LAYOUT.gid("RedirectGID");
    public static final IntField<ClassPortInfo> REDIRECT_TRAFFIC_CLASS = LAYOUT.hex("RedirectTC", 8);
    public static final IntField<ClassPortInfo> REDIRECT_SL = LAYOUT.number("RedirectSL", 4);
    public static final IntField<ClassPortInfo> REDIRECT_FLOW_LABEL = LAYOUT.hex("RedirectFL", 20);
    public static final Field<ClassPortInfo, Lid> REDIRECT_LID = LAYOUT.lid("RedirectLID");
    public static final IntField<ClassPortInfo> REDIRECT_P_KEY = LAYOUT.hex("RedirectPKey", 16);
    public static final IntField<ClassPortInfo> REDIRECT_QP = LAYOUT.reserved(8).hex("RedirectQP", 24);
    public static final LongField<ClassPortInfo> REDIRECT_Q_KEY = LAYOUT.key("RedirectQKey", 32);
    public static final Field<ClassPortInfo, Gid> TRAP_GID = LAYOUT.gid("TrapGID");
    public static final IntField<ClassPortInfo> TRAP_TRAFFIC_CLASS = LAYOUT.hex("TrapTC", 8);
    public static final IntField<ClassPortInfo> TRAP_SL = LAYOUT.number("TrapSL", 4);
    public static final IntField<ClassPortInfo> TRAP_FLOW_LABEL = LAYOUT.hex("TrapFL", 20);
    public static final Field<ClassPortInfo, Lid> TRAP_LID = LAYOUT.lid("TrapLID");
    public static final IntField<ClassPortInfo> TRAP_P_KEY = LAYOUT.hex("TrapPKey", 16);
    public static final IntField<ClassPortInfo> TRAP_HOP_LIMIT = LAYOUT.number("TrapHL", 8);
    public static final IntField<ClassPortInfo> TRAP_QP = LAYOUT.hex("TrapQP", 24);
    public static final LongField<ClassPortInfo> TRAP_Q_KEY = LAYOUT.key("TrapQKey", 32);

    /** In the PM class; {@link AttributeType#in} gives any other's. */
    public static final AttributeType<ClassPortInfo> TYPE =
            LAYOUT.build("ClassPortInfo", MadClass.PM, 0x0001, 72, ClassPortInfo::new);

    private ClassPortInfo(Contents<ClassPortInfo> contents) {
        super(contents);
    }
}
