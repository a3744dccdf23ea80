package org.madrigal.agent.sa.internal;

import org.madrigal.wire.Address;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.MadClass;

/** The SA's ClassPortInfo and its capability bits. */
final class Capabilities {
    private static final int MULTICAST = 1 << 9;
    private static final int MULTIPATH = 1 << 10;
    private static final int CAPABILITY_SUBSETS = 1 << 13;

    private static final int MULTICAST_TOP = 1 << 3;
    private static final int FULL_PORT_INFO = 1 << 6;
    private static final int EXTENDED_SPEEDS = 1 << 7;
    private static final int SEND_ONLY_FULL_MEMBERS = 1 << 12;
    private static final int WIDTH_2X = 1 << 13;
    private static final int HDR = 1 << 15;
    private static final int NDR = 1 << 17;

    /** RespTimeValue: 4.096 microseconds times 2 to this power, about a second. */
    private static final int RESPONSE_TIME = 18;

    static final ClassPortInfo CLASS_PORT_INFO = ClassPortInfo.TYPE
            .builder()
            .set(ClassPortInfo.BASE_VERSION, 1)
            .set(ClassPortInfo.CLASS_VERSION, MadClass.SA.version())
            .set(ClassPortInfo.CAPABILITY_MASK, MULTICAST | MULTIPATH | CAPABILITY_SUBSETS)
            .set(
                    ClassPortInfo.CAPABILITY_MASK2,
                    MULTICAST_TOP | FULL_PORT_INFO | EXTENDED_SPEEDS | SEND_ONLY_FULL_MEMBERS | WIDTH_2X | HDR | NDR)
            .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME)
            .set(ClassPortInfo.REDIRECT_QP, 1)
            .set(ClassPortInfo.REDIRECT_Q_KEY, Integer.toUnsignedLong(Address.GSI_Q_KEY))
            .set(ClassPortInfo.TRAP_Q_KEY, Integer.toUnsignedLong(Address.GSI_Q_KEY))
            .build();

    private Capabilities() {}
}
