package org.madrigal.agent.cc.internal;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Payload;

/** The congestion settings of a switch, or of one port of an adapter. What has never been set is 0. One loop uses it. */
final class Registers {
    private final CcKey key;
    private final Map<Block, Payload> blocks = new HashMap<>();

    private record Block(int attributeId, int number) {}

    Registers() {
        this(CongestionKeyInfo.TYPE.zero());
    }

    private Registers(CongestionKeyInfo keyInfo) {
        key = new CcKey(keyInfo);
    }

    CcKey key() {
        return key;
    }

    <A extends Attribute<A>> A read(AttributeType<A> type, int block) {
        Payload stored = blocks.get(new Block(type.id(), block));
        return stored == null ? type.zero() : type.decode(stored);
    }

    <A extends Attribute<A>> A write(A value, int block) {
        blocks.put(new Block(value.type().id(), block), value.toPayload());
        return value;
    }

    void writeTo(DataOutputStream out) throws IOException {
        writeBytes(out, key.info().toPayload());
        out.writeInt(blocks.size());
        for (Map.Entry<Block, Payload> block : blocks.entrySet()) {
            out.writeInt(block.getKey().attributeId());
            out.writeInt(block.getKey().number());
            writeBytes(out, block.getValue());
        }
    }

    static Registers readFrom(DataInputStream in) throws IOException {
        var registers = new Registers(CongestionKeyInfo.TYPE.decode(readBytes(in)));
        for (int left = in.readInt(); left > 0; left--) {
            registers.blocks.put(new Block(in.readInt(), in.readInt()), readBytes(in));
        }
        return registers;
    }

    private static void writeBytes(DataOutputStream out, Payload bytes) throws IOException {
        out.writeShort(bytes.length());
        out.write(bytes.toByteArray());
    }

    private static Payload readBytes(DataInputStream in) throws IOException {
        return Payload.wrap(in.readNBytes(in.readUnsignedShort()));
    }
}
