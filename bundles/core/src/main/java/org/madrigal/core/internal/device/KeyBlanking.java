package org.madrigal.core.internal.device;

import java.nio.ByteBuffer;
import java.util.Set;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;

/** Knows where the standard classes carry management keys, whatever is published, so that no snooper sees one. */
final class KeyBlanking {
    private static final int KEY = Long.BYTES;

    /** Where M_Key, PM_Key, B_Key, CC_Key and the vendors' keys lie. */
    private static final int HEADER_KEY = 24;

    private static final int SA_KEY = 36;
    private static final int SMP_DATA = 64;

    /** In ClassPortInfo. */
    private static final int REDIRECT_Q_KEY = 36;

    private static final int TRAP_Q_KEY = 68;

    private static final int NOTICE = 0x0002;
    private static final int PORT_INFO = 0x0015;
    private static final int SM_INFO = 0x0020;
    private static final int CONGESTION_KEY_INFO = 0x0012;

    /** The traps for a bad M_Key, P_Key or Q_Key quote the key that was tried. */
    private static final int FIRST_KEY_TRAP = 256;

    private static final int LAST_KEY_TRAP = 259;
    private static final int NOTICE_TRAP_NUMBER = 4;
    private static final int NOTICE_DETAILS = 10;
    private static final int NOTICE_DETAILS_LENGTH = 54;

    /** PortInfoRecord, SMInfoRecord and ServiceRecord. Records straddle segments, so all their data is blanked. */
    private static final Set<Integer> SA_RECORDS_WITH_KEYS = Set.of(0x0012, 0x0018, 0x0031);

    private KeyBlanking() {}

    static Mad blanked(Mad mad, DeclaredKeys declared) {
        var bytes = ByteBuffer.allocate(mad.length());
        mad.writeTo(bytes);
        blankStandard(mad, bytes);
        declared.blank(mad, bytes.array());
        return Mad.read(bytes.flip());
    }

    private static void blankStandard(Mad mad, ByteBuffer bytes) {
        MadClass madClass = mad.madClass();
        int attribute = mad.attributeId();
        int data = madClass.headerLength();
        switch (madClass.id()) {
            case 0x01, 0x81 -> {
                blank(bytes, HEADER_KEY, KEY);
                if (attribute == PORT_INFO || attribute == SM_INFO) {
                    blank(bytes, attribute == PORT_INFO ? SMP_DATA : SMP_DATA + Long.BYTES, KEY);
                }
            }
            case 0x03 -> {
                blank(bytes, SA_KEY, KEY);
                if (SA_RECORDS_WITH_KEYS.contains(attribute)) {
                    blank(bytes, data, mad.length() - data);
                }
            }
            case 0x04, 0x05, 0x09, 0x0A, 0x0B, 0x0C, 0x0D, 0x0E, 0x0F -> blank(bytes, HEADER_KEY, KEY);
            case 0x21 -> {
                blank(bytes, HEADER_KEY, KEY);
                if (attribute == CONGESTION_KEY_INFO) {
                    blank(bytes, data, KEY);
                }
            }
            default -> {
                if (attribute != ClassPortInfo.TYPE.id()) {
                    return;
                }
            }
        }
        if (attribute == ClassPortInfo.TYPE.id() && mad.data().length() >= ClassPortInfo.TYPE.size()) {
            blank(bytes, data + REDIRECT_Q_KEY, Integer.BYTES);
            blank(bytes, data + TRAP_Q_KEY, Integer.BYTES);
        }
        if (attribute == NOTICE && quotesKey(mad.data())) {
            blank(bytes, data + NOTICE_DETAILS, NOTICE_DETAILS_LENGTH);
        }
    }

    private static boolean quotesKey(Payload notice) {
        if (notice.length() < NOTICE_DETAILS + NOTICE_DETAILS_LENGTH) {
            return false;
        }
        int trap = notice.get(NOTICE_TRAP_NUMBER) << 8 | notice.get(NOTICE_TRAP_NUMBER + 1);
        return trap >= FIRST_KEY_TRAP && trap <= LAST_KEY_TRAP;
    }

    private static void blank(ByteBuffer bytes, int from, int count) {
        bytes.put(from, new byte[count]);
    }
}
