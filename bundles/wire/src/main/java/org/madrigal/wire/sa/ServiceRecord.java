package org.madrigal.wire.sa;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeDescription;

/** A service that a port offers. Its ID, GID and P_Key identify it. */
public final class ServiceRecord extends Attribute<ServiceRecord> {
    /** The {@link #LEASE} that never runs out. */
    public static final long FOREVER = 0xFFFF_FFFFL;

    private static final Layout<ServiceRecord> LAYOUT = new Layout<>();

    public static final LongField<ServiceRecord> ID = LAYOUT.longHex("ServiceID", 64);
    public static final Field<ServiceRecord, Gid> GID = LAYOUT.gid("ServiceGID");
    public static final IntField<ServiceRecord> P_KEY = LAYOUT.hex("ServiceP_Key", 16);
    /** In seconds. */
    public static final LongField<ServiceRecord> LEASE = LAYOUT.reserved(16).longNumber("ServiceLease", 32);

    public static final Field<ServiceRecord, Payload> KEY = LAYOUT.keyBytes("ServiceKey", 16);
    /** In UTF-8. */
    public static final Field<ServiceRecord, Payload> NAME =
            LAYOUT.bytes("ServiceName", 64, name -> NodeDescription.of(name).text());

    private static final Map<Integer, List<LongField<ServiceRecord>>> DATA =
            Map.of(8, declareData(8), 16, declareData(16), 32, declareData(32), 64, declareData(64));

    public static final AttributeType<ServiceRecord> TYPE =
            LAYOUT.build("ServiceRecord", MadClass.SA, 0x0031, 176, ServiceRecord::new);

    private ServiceRecord(Contents<ServiceRecord> contents) {
        super(contents);
    }

    /** The service's own data: 16 bytes each of fields that are 8, 16, 32 and 64 bits wide. */
    public static List<LongField<ServiceRecord>> data(int width) {
        List<LongField<ServiceRecord>> fields = DATA.get(width);
        if (fields == null) {
            throw new IllegalArgumentException("service data is 8, 16, 32 or 64 bits wide, not " + width);
        }
        return fields;
    }

    private static List<LongField<ServiceRecord>> declareData(int width) {
        return IntStream.rangeClosed(1, 128 / width)
                .mapToObj(number -> LAYOUT.longHex("ServiceData" + width + "." + number, width))
                .toList();
    }
}
