package org.madrigal.microbenchmarks;

import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * From field values to a packet in a driver's direct buffer, and back. Attributes read their fields on demand, so
 * decoding takes in the reading of those that a sweep or a query uses.
 */
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class Codec extends Microbenchmark {
    private static final Field<NodeRecord, Guid> NODE_GUID = NodeRecord.NODE_INFO.field(NodeInfo.NODE_GUID);

    private final ByteBuffer out = ByteBuffer.allocateDirect(Mad.SIZE);
    private final ByteBuffer portInfo = ByteBuffer.allocateDirect(Mad.SIZE);
    private final ByteBuffer counters = ByteBuffer.allocateDirect(Mad.SIZE);
    private final ByteBuffer nodeRecord = ByteBuffer.allocateDirect(Mad.SIZE);

    // Not final, or the compiler would fold them.
    private int lid = 4711;
    private int port = 7;
    private long count = 0x0123_4567_89ab_cdefL;
    private long guid = 0x0002_c903_00ab_cdefL;
    private String name = "dgx-0421 mlx5_3";

    @Setup
    public void encodeWhatIsDecoded() {
        portInfo.put(encodePortInfo());
        counters.put(encodePortCountersExtended());
        nodeRecord.put(encodeNodeRecord());
    }

    @Benchmark
    public ByteBuffer encodePortInfo() {
        return write(PortInfo.TYPE
                .builder()
                .set(PortInfo.LID, Lid.of(lid))
                .set(PortInfo.SM_LID, Lid.of(port))
                .set(PortInfo.CAPABILITY_MASK, lid)
                .set(PortInfo.LOCAL_PORT, port)
                .set(PortInfo.STATE, 4)
                .set(PortInfo.PHYSICAL_STATE, 5)
                .set(PortInfo.LINK_WIDTH_ACTIVE, 2)
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE, 4)
                .build());
    }

    @Benchmark
    public void decodePortInfo(Blackhole sink) {
        PortInfo info = read(PortInfo.TYPE, portInfo);
        check(info.get(PortInfo.LID).value() == lid, "the LID");
        check(info.get(PortInfo.LOCAL_PORT) == port, "the port");
        sink.consume(info.get(PortInfo.SM_LID).value());
        sink.consume(info.get(PortInfo.CAPABILITY_MASK));
        sink.consume(info.state());
        sink.consume(info.physicalState());
        sink.consume(info.get(PortInfo.LINK_WIDTH_ACTIVE));
        sink.consume(info.get(PortInfo.LINK_SPEED_EXT_ACTIVE));
    }

    @Benchmark
    public ByteBuffer encodePortCountersExtended() {
        return write(PortCountersExtended.TYPE
                .builder()
                .set(PortCountersExtended.PORT_SELECT, port)
                .set(PortCountersExtended.XMIT_DATA, count)
                .set(PortCountersExtended.RCV_DATA, count + 1)
                .set(PortCountersExtended.XMIT_PACKETS, count + 2)
                .set(PortCountersExtended.RCV_PACKETS, count + 3)
                .set(PortCountersExtended.SYMBOL_ERRORS, count + 4)
                .set(PortCountersExtended.LINK_DOWNED, count + 5)
                .set(PortCountersExtended.XMIT_WAIT, count + 6)
                .build());
    }

    @Benchmark
    public void decodePortCountersExtended(Blackhole sink) {
        PortCountersExtended read = read(PortCountersExtended.TYPE, counters);
        check(read.get(PortCountersExtended.PORT_SELECT) == port, "the port");
        check(read.get(PortCountersExtended.XMIT_WAIT) == count + 6, "PortXmitWait");
        sink.consume(read.get(PortCountersExtended.XMIT_DATA));
        sink.consume(read.get(PortCountersExtended.RCV_DATA));
        sink.consume(read.get(PortCountersExtended.XMIT_PACKETS));
        sink.consume(read.get(PortCountersExtended.RCV_PACKETS));
        sink.consume(read.get(PortCountersExtended.SYMBOL_ERRORS));
        sink.consume(read.get(PortCountersExtended.LINK_DOWNED));
    }

    @Benchmark
    public ByteBuffer encodeNodeRecord() {
        NodeInfo node = NodeInfo.TYPE
                .builder()
                .set(NodeInfo.NODE_TYPE, 1)
                .set(NodeInfo.NUM_PORTS, port)
                .set(NodeInfo.NODE_GUID, Guid.of(guid))
                .set(NodeInfo.PORT_GUID, Guid.of(guid + 1))
                .build();
        return write(NodeRecord.TYPE
                .builder()
                .set(NodeRecord.LID, Lid.of(lid))
                .set(NodeRecord.NODE_INFO, node)
                .set(NodeRecord.DESCRIPTION, NodeDescription.of(name))
                .build());
    }

    @Benchmark
    public void decodeNodeRecord(Blackhole sink) {
        NodeRecord record = read(NodeRecord.TYPE, nodeRecord);
        check(record.get(NodeRecord.LID).value() == lid, "the LID");
        check(record.get(NODE_GUID).value() == guid, "the GUID");
        check(record.get(NodeRecord.DESCRIPTION).text().equals(name), "the name");
        sink.consume(record.get(NodeRecord.NODE_INFO).nodeType());
    }

    private ByteBuffer write(Attribute<?> value) {
        Mad mad = Mad.builder(
                        value.type().madClass(), Method.GET_RESP, value.type().id())
                .data(value)
                .build();
        mad.writeTo(out.clear());
        return out.flip();
    }

    private static <A extends Attribute<A>> A read(AttributeType<A> type, ByteBuffer packet) {
        return type.decode(Mad.read(packet.clear()).data());
    }
}
