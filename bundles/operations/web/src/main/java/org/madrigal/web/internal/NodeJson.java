package org.madrigal.web.internal;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** A node with its cabled ports. */
record NodeJson(
        Guid guid, String name, String type, @Nullable Integer lid, int portCount, List<Cabled> ports) {
    static NodeJson of(Node node, Snapshot sweep) {
        return new NodeJson(
                node.guid(),
                node.name().strip(),
                type(node),
                Values.lid(node.mainPort()),
                node.portCount(),
                node.ports().stream()
                        .filter(Port::isLinked)
                        .map(port -> Cabled.of(port, sweep.status(port)))
                        .toList());
    }

    static String type(Node node) {
        return node.isAggregationNode() ? "aggregation" : Values.word(node.type());
    }

    record Cabled(
            int port,
            @Nullable End peer,
            String state,
            String width,
            String speed,
            @Nullable Double load,
            @Nullable Double transmitBytes,
            @Nullable Double receiveBytes,
            @Nullable Double errors) {

        static Cabled of(Port port, Optional<PortStatus> status) {
            return new Cabled(
                    port.number(),
                    port.peer().map(End::of).orElse(null),
                    status.map(known -> Values.word(known.state())).orElse("unwatched"),
                    port.width().toString(),
                    port.speed().toString(),
                    read(status, PortStatus::load),
                    read(status, known -> known.rate(Counter.XMIT_DATA)),
                    read(status, known -> known.rate(Counter.RCV_DATA)),
                    read(status, PortStatus::errorRate));
        }

        private static @Nullable Double read(Optional<PortStatus> status, Function<PortStatus, OptionalDouble> value) {
            return Values.number(status.map(value).orElse(OptionalDouble.empty()));
        }
    }
}
