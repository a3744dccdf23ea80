package org.madrigal.client.cc;

import java.util.Optional;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;

/** A node's latest congestion events. What follows the flags is a {@link SwitchCongestionLog} or a {@link CaCongestionLog}. */
public final class CongestionLog extends Attribute<CongestionLog> {
    public static final int OF_SWITCH = 1;
    public static final int OF_CA = 2;

    /** The log is too long for the class's usual place, and starts right after the key. */
    static final ClassFormat FORMAT = CongestionClient.CLASS.withDataAt(32);

    private static final Layout<CongestionLog> LAYOUT = new Layout<>();

    public static final IntField<CongestionLog> LOG_TYPE = LAYOUT.number("LogType", 8);
    public static final IntField<CongestionLog> FLAGS = LAYOUT.hex("CongestionFlags", 8);

    public static final AttributeType<CongestionLog> TYPE =
            LAYOUT.reserved(218 * 8).build("CongestionLog", FORMAT, 0x13, 220, CongestionLog::new);

    private CongestionLog(Contents<CongestionLog> contents) {
        super(contents);
    }

    public Optional<SwitchCongestionLog> ofSwitch() {
        return get(LOG_TYPE) == OF_SWITCH
                ? Optional.of(SwitchCongestionLog.TYPE.decode(toPayload()))
                : Optional.empty();
    }

    public Optional<CaCongestionLog> ofCa() {
        return get(LOG_TYPE) == OF_CA ? Optional.of(CaCongestionLog.TYPE.decode(toPayload())) : Optional.empty();
    }
}
