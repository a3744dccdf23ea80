package org.madrigal.client.cc;

import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.LongField;
import org.madrigal.wire.Nested;
import org.madrigal.wire.Payload;

/** A switch's {@link CongestionLog}. */
public final class SwitchCongestionLog extends Attribute<SwitchCongestionLog> {
    private static final Layout<SwitchCongestionLog> LAYOUT = new Layout<>();

    public static final IntField<SwitchCongestionLog> LOG_TYPE = LAYOUT.number("LogType", 8);
    public static final IntField<SwitchCongestionLog> FLAGS = LAYOUT.hex("CongestionFlags", 8);
    public static final IntField<SwitchCongestionLog> EVENT_COUNT = LAYOUT.number("LogEventsCounter", 16);
    public static final LongField<SwitchCongestionLog> NOW = LAYOUT.longNumber("CurrentTimeStamp", 32);
    public static final Field<SwitchCongestionLog, Payload> PORT_MAP = LAYOUT.bytes("PortMap", 32, Payload::toHex);
    /** One that is not in use is all 0. */
    public static final List<Nested<SwitchCongestionLog, Event>> EVENTS =
            LAYOUT.array("Event", 15, name -> LAYOUT.nested(name, Event.TYPE));

    public static final AttributeType<SwitchCongestionLog> TYPE =
            LAYOUT.build("SwitchCongestionLog", CongestionLog.FORMAT, 0x13, 220, SwitchCongestionLog::new);

    private SwitchCongestionLog(Contents<SwitchCongestionLog> contents) {
        super(contents);
    }

    /** A packet that was marked. */
    public static final class Event extends Attribute<Event> {
        private static final Layout<Event> LAYOUT = new Layout<>();

        public static final Field<Event, Lid> SOURCE = LAYOUT.lid("SLID");
        public static final Field<Event, Lid> DESTINATION = LAYOUT.lid("DLID");
        public static final IntField<Event> SL = LAYOUT.number("SL", 4);
        public static final LongField<Event> TIME = LAYOUT.reserved(28).longNumber("Timestamp", 32);

        public static final AttributeType<Event> TYPE =
                LAYOUT.build("CongestionLogEventSwitch", CongestionClient.CLASS, 0x13, 12, Event::new);

        private Event(Contents<Event> contents) {
            super(contents);
        }
    }
}
