package org.madrigal.topology;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import org.madrigal.topology.internal.Source;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SwitchInfo;

/** Reads the {@link CacheFormat}. */
final class CacheReader {
    private final Source source;
    private final ByteBuffer bytes;
    private final TopologyBuilder builder = Topology.builder();
    private final List<Port> ports = new ArrayList<>();
    private final Map<Key, Port> byKey = new HashMap<>();
    private final Map<Port, Cable> cables = new LinkedHashMap<>();
    private final Map<Cable, Queue<Port>> byCable = new HashMap<>();

    private record Key(Guid guid, int number) {}

    private record Cable(Key near, Key far) {}

    CacheReader(Source source, byte[] file) {
        this.source = source;
        bytes = CacheFormat.wrap(file);
    }

    Topology read() throws IOException {
        try {
            heading(CacheFormat.MAGIC, CacheFormat.VERSION, "a cache");
            int nodeCount = bytes.getInt();
            int portCount = bytes.getInt();
            Guid originGuid = guid();
            take(Integer.BYTES);
            IntStream.range(0, nodeCount).forEach(index -> node());
            IntStream.range(0, portCount).forEach(index -> port());
            cables.forEach(this::link);
            Node origin = known(originGuid);
            if (bytes.hasRemaining()) {
                heading(CacheFormat.EXTENSION_MAGIC, CacheFormat.EXTENSION_VERSION, "a cache's extension");
                builder.origin(origin.port(unsignedByte()));
                ports.forEach(this::extension);
            } else {
                builder.origin(origin.port(origin.isSwitch() ? 0 : origin.info().get(NodeInfo.LOCAL_PORT)));
                ports.forEach(this::rateFromInfo);
            }
            return builder.build();
        } catch (BufferUnderflowException e) {
            throw source.error("the cache is cut off after " + bytes.limit() + " bytes");
        } catch (IllegalArgumentException e) {
            throw source.error("the cache is damaged before byte " + bytes.position() + ": " + e.getMessage());
        }
    }

    private void heading(int magic, int version, String what) throws IOException {
        if (bytes.getInt() != magic) {
            throw source.error("byte " + (bytes.position() - Integer.BYTES) + " is not the start of " + what);
        }
        int found = bytes.getInt();
        if (found != version) {
            throw source.error("this is version " + found + " of " + what + ", and only " + version + " can be read");
        }
    }

    // What is skipped repeats the attributes and the ports' records.
    private void node() {
        take(4);
        Optional<SwitchInfo> switchInfo = attribute(SwitchInfo.TYPE);
        take(10);
        Node node = builder.add(attribute(NodeInfo.TYPE).orElse(NodeInfo.TYPE.zero()));
        switchInfo.ifPresent(info -> builder.switchInfo(node, info));
        attribute(NodeDescription.TYPE).ifPresent(description -> builder.describe(node, description));
        take(unsignedByte() * CacheFormat.PORT_KEY_BYTES);
    }

    private void port() {
        var key = new Key(guid(), unsignedByte());
        take(1);
        Lid lid = Lid.of(bytes.getChar());
        int lmc = unsignedByte();
        Optional<PortInfo> info = attribute(PortInfo.TYPE);
        Port port = known(guid()).port(key.number());
        if (port == port.endPort()) {
            builder.guid(port, key.guid()).lid(port, lid, lmc);
        }
        info.ifPresent(answer -> builder.info(port, answer));
        ports.add(port);
        byKey.putIfAbsent(key, port);
        boolean linked = unsignedByte() != 0;
        var peer = new Key(guid(), unsignedByte());
        if (linked) {
            var cable = new Cable(key, peer);
            cables.put(port, cable);
            byCable.computeIfAbsent(cable, unused -> new ArrayDeque<>(1)).add(port);
        }
    }

    /**
     * On a faulty fabric ports share a GUID, so the peer is one that points back if there is any. There may be no peer
     * at all: the stock tool leaves out a port whose PortInfo timed out, but not the link to it.
     */
    private void link(Port port, Cable cable) {
        Queue<Port> facing = byCable.get(new Cable(/* near= */ cable.far(), /* far= */ cable.near()));
        if (facing == null) {
            Optional.ofNullable(byKey.get(cable.far())).ifPresent(other -> builder.link(port, other));
            return;
        }
        while (!port.isLinked() && !facing.isEmpty()) {
            Port other = facing.remove();
            if (!other.isLinked()) {
                builder.link(port, other);
            }
        }
    }

    private void rateFromInfo(Port port) {
        port.info()
                .ifPresent(info -> builder.rate(
                        port,
                        LinkWidth.active(info),
                        port.endPort()
                                .info()
                                .map(masks -> LinkSpeed.active(info, masks))
                                .orElse(LinkSpeed.UNKNOWN)));
    }

    private void extension(Port port) {
        LinkWidth width = LinkWidth.ofLanes(unsignedByte());
        String name = new String(take(CacheFormat.SPEED_NAME_BYTES), StandardCharsets.US_ASCII).replace("\0", "");
        LinkSpeed speed = Arrays.stream(LinkSpeed.values())
                .filter(known -> known.name().equals(name))
                .findAny()
                .orElse(LinkSpeed.UNKNOWN);
        builder.rate(port, width, speed);
        boolean hasVendorInfo = unsignedByte() != 0;
        byte[] vendorInfo = Arrays.copyOf(take(CacheFormat.VENDOR_INFO_BYTES), CacheFormat.ATTRIBUTE_BYTES);
        if (hasVendorInfo) {
            builder.vendorInfo(port, MlnxExtPortInfo.TYPE.decode(Payload.wrap(vendorInfo)));
        }
        int hops = unsignedByte();
        if (hops != CacheFormat.NO_ROUTE) {
            builder.route(
                    port,
                    DirectedRoute.of(
                            IntStream.range(0, hops).map(hop -> unsignedByte()).toArray()));
        }
    }

    private Node known(Guid guid) {
        return builder.node(guid).orElseThrow(() -> new IllegalArgumentException("there is no node " + guid));
    }

    private <A extends Attribute<A>> Optional<A> attribute(AttributeType<A> type) {
        return Optional.of(type.decode(Payload.wrap(take(CacheFormat.ATTRIBUTE_BYTES))))
                .filter(value -> !value.equals(type.zero()));
    }

    private Guid guid() {
        return Guid.of(bytes.getLong());
    }

    private int unsignedByte() {
        return Byte.toUnsignedInt(bytes.get());
    }

    private byte[] take(int length) {
        var data = new byte[length];
        bytes.get(data);
        return data;
    }
}
