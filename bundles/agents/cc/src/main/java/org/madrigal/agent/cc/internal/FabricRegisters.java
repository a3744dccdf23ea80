package org.madrigal.agent.cc.internal;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.madrigal.api.MadPort;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeInfo;

/** The registers of every port that has been asked, by the URI of its fabric and its GUID. */
final class FabricRegisters {
    private static final int VERSION = 1;

    private final Map<PortKey, Registers> ports = new ConcurrentHashMap<>();

    private record PortKey(String uri, long guid) {}

    Registers of(MadPort port, NodeInfo node) {
        return ports.computeIfAbsent(
                new PortKey(port.uri(), node.get(NodeInfo.PORT_GUID).value()), key -> new Registers());
    }

    void forget(String uri) {
        ports.keySet().removeIf(key -> key.uri().equals(uri));
    }

    /** Compressed, since a full subnet's nodes, all set alike, would pass the limit of a hand-over. */
    Payload save() {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
            out.writeInt(VERSION);
            for (Map.Entry<PortKey, Registers> port : ports.entrySet()) {
                out.writeBoolean(true);
                out.writeUTF(port.getKey().uri());
                out.writeLong(port.getKey().guid());
                port.getValue().writeTo(out);
            }
            out.writeBoolean(false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Payload.wrap(bytes.toByteArray());
    }

    void restore(Payload saved) {
        try (var in = new DataInputStream(
                new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(saved.toByteArray()))))) {
            int version = in.readInt();
            if (version != VERSION) {
                throw new IllegalArgumentException(
                        "the congestion settings are of version " + version + ", and this agent reads only " + VERSION);
            }
            while (in.readBoolean()) {
                ports.put(new PortKey(in.readUTF(), in.readLong()), Registers.readFrom(in));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
