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

/** An adapter's {@link CongestionLog}. */
public final class CaCongestionLog extends Attribute<CaCongestionLog> {
    private static final Layout<CaCongestionLog> LAYOUT = new Layout<>();

    public static final IntField<CaCongestionLog> LOG_TYPE = LAYOUT.number("LogType", 8);
    public static final IntField<CaCongestionLog> FLAGS = LAYOUT.hex("CongestionFlags", 8);
    public static final IntField<CaCongestionLog> EVENT_COUNT = LAYOUT.number("ThresholdEventCounter", 16);
    public static final IntField<CaCongestionLog> EVENT_MAP = LAYOUT.hex("ThresholdCongestionEventMap", 16);
    public static final LongField<CaCongestionLog> NOW = LAYOUT.reserved(16).longNumber("CurrentTimeStamp", 32);
    /** One that is not in use is all 0. */
    public static final List<Nested<CaCongestionLog, Event>> EVENTS =
            LAYOUT.array("Event", 13, name -> LAYOUT.nested(name, Event.TYPE));

    public static final AttributeType<CaCongestionLog> TYPE =
            LAYOUT.build("CACongestionLog", CongestionLog.FORMAT, 0x13, 220, CaCongestionLog::new);

    private CaCongestionLog(Contents<CaCongestionLog> contents) {
        super(contents);
    }

    /** A flow that reached its threshold. The layout is libibmad's; OpenSM's header has the SL elsewhere. */
    public static final class Event extends Attribute<Event> {
        private static final Layout<Event> LAYOUT = new Layout<>();

        public static final IntField<Event> LOCAL_QP = LAYOUT.number("Local_QP_CN_Entry", 24);
        public static final IntField<Event> SL = LAYOUT.number("SL_CN_Entry", 4);
        public static final IntField<Event> SERVICE_TYPE = LAYOUT.hex("Service_Type_CN_Entry", 4);
        public static final IntField<Event> REMOTE_QP = LAYOUT.number("Remote_QP_Number_CN_Entry", 24);
        public static final Field<Event, Lid> LOCAL_LID = LAYOUT.reserved(8).lid("Local_LID_CN");
        public static final Field<Event, Lid> REMOTE_LID = LAYOUT.lid("Remote_LID_CN_Entry");
        public static final LongField<Event> TIME = LAYOUT.longNumber("Timestamp_CN_Entry", 32);

        public static final AttributeType<Event> TYPE =
                LAYOUT.build("CongestionLogEventCA", CongestionClient.CLASS, 0x13, 16, Event::new);

        private Event(Contents<Event> contents) {
            super(contents);
        }
    }
}
