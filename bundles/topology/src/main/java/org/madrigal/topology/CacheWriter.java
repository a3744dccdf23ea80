package org.madrigal.topology;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SwitchInfo;

/** Writes the {@link CacheFormat}. */
final class CacheWriter {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Topology topology;

    CacheWriter(Topology topology) {
        this.topology = topology;
    }

    byte[] write() {
        List<Port> ports =
                topology.nodes().stream().flatMap(node -> stored(node).stream()).toList();
        number(CacheFormat.MAGIC, 4).number(CacheFormat.VERSION, 4);
        number(topology.nodes().size(), 4)
                .number(ports.size(), 4)
                .guid(topology.origin().node().guid());
        number(
                ports.stream()
                        .flatMap(port -> port.route().stream())
                        .mapToInt(DirectedRoute::hops)
                        .max()
                        .orElse(0),
                4);
        topology.nodes().forEach(this::node);
        ports.forEach(this::port);
        number(CacheFormat.EXTENSION_MAGIC, 4).number(CacheFormat.EXTENSION_VERSION, 4);
        number(topology.origin().number(), 1);
        ports.forEach(this::extension);
        return bytes.toByteArray();
    }

    private List<Port> stored(Node node) {
        return IntStream.rangeClosed(0, node.portCount())
                .filter(node::hasPort)
                .mapToObj(node::port)
                .filter(port -> port.number() == 0 || port.isKnown() || port == topology.origin())
                .toList();
    }

    private void node(Node node) {
        number(node.isSwitch() ? node.port(0).lid().value() : 0, 2)
                .number(node.isSwitch() ? node.port(0).lmc() : 0, 1);
        number(node.switchInfo().filter(SwitchInfo::hasEnhancedPort0).isPresent() ? 1 : 0, 1);
        attribute(node.switchInfo().orElse(SwitchInfo.TYPE.zero()));
        guid(node.guid()).number(node.type().code(), 1).number(node.portCount(), 1);
        attribute(node.info()).attribute(node.description());
        List<Port> ports = stored(node);
        number(ports.size(), 1);
        // The count has one byte, in which the 256 ports of the largest switch are 0.
        ports.subList(0, ports.size() & 0xff).forEach(port -> guid(port.guid()).number(port.number(), 1));
    }

    private void port(Port port) {
        guid(port.guid()).number(port.number(), 1).number(0, 1);
        number(port.lid().value(), 2).number(port.lmc(), 1);
        attribute(port.info().orElse(PortInfo.TYPE.zero()));
        guid(port.node().guid()).number(port.isLinked() ? 1 : 0, 1);
        guid(port.peer().map(Port::guid).orElse(Guid.of(0)))
                .number(port.peer().map(Port::number).orElse(0), 1);
    }

    private void extension(Port port) {
        number(port.width().lanes(), 1);
        padded(port.speed().name().getBytes(StandardCharsets.US_ASCII), CacheFormat.SPEED_NAME_BYTES);
        number(port.vendorInfo().isPresent() ? 1 : 0, 1);
        padded(
                port.vendorInfo()
                        .orElse(MlnxExtPortInfo.TYPE.zero())
                        .toPayload()
                        .toByteArray(),
                CacheFormat.VENDOR_INFO_BYTES);
        DirectedRoute route = port == port.endPort() ? port.route().orElse(null) : null;
        number(route == null ? CacheFormat.NO_ROUTE : route.hops(), 1);
        for (int hop = 1; route != null && hop <= route.hops(); hop++) {
            number(route.port(hop), 1);
        }
    }

    private CacheWriter attribute(Attribute<?> attribute) {
        padded(attribute.toPayload().toByteArray(), CacheFormat.ATTRIBUTE_BYTES);
        return this;
    }

    private void padded(byte[] data, int length) {
        bytes.writeBytes(Arrays.copyOf(data, length));
    }

    private CacheWriter guid(Guid guid) {
        return number(guid.value(), Long.BYTES);
    }

    private CacheWriter number(long value, int length) {
        padded(CacheFormat.wrap(new byte[Long.BYTES]).putLong(value).array(), length);
        return this;
    }
}
