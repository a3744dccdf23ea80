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

/** A node with its ports. */
record NodeJson(
        Guid guid,
        String name,
        String type,
        @Nullable Integer lid,
        int portCount,
        List<Cabled> ports,
        List<Uncabled> uncabled) {
    static NodeJson of(Node node, Snapshot sweep) {
        return new NodeJson(
                node.guid(),
                node.name().strip(),
                type(node),
                Values.lid(node.mainPort()),
                node.portCount(),
                node.ports().stream()
                        .filter(Port::isLinked)
                        .map(port -> Cabled.of(port, sweep))
                        .toList(),
                node.ports().stream()
                        .filter(port -> port.number() > 0 && !port.isLinked() && (node.isSwitch() || port.isKnown()))
                        .map(Uncabled::of)
                        .toList());
    }

    static String type(Node node) {
        return node.isAggregationNode() ? "aggregation" : Values.word(node.type());
    }

    private static @Nullable String physicalStateOf(Port port) {
        return port.info().map(info -> Values.word(info.physicalState())).orElse(null);
    }

    /** A port with no known peer. The monitor does not read it, so it is as the last discovery found it. */
    record Uncabled(int port, String state, @Nullable String physicalState) {
        static Uncabled of(Port port) {
            String state = port.info()
                    .map(info -> switch (info.state()) {
                        case DOWN -> "down";
                        case ACTIVE -> "active";
                        default -> "inactive";
                    })
                    .orElse("unseen");
            return new Uncabled(port.number(), state, physicalStateOf(port));
        }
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
            @Nullable Double errors,
            @Nullable Double peerErrors,
            @Nullable String physicalState) {

        static Cabled of(Port port, Snapshot sweep) {
            Optional<PortStatus> status = sweep.status(port);
            return new Cabled(
                    port.number(),
                    port.peer().map(End::of).orElse(null),
                    status.map(known -> Values.word(known.state())).orElse(Values.UNWATCHED),
                    port.width().toString(),
                    port.speed().toString(),
                    read(status, PortStatus::load),
                    read(status, known -> known.rate(Counter.XMIT_DATA)),
                    read(status, known -> known.rate(Counter.RCV_DATA)),
                    read(status, PortStatus::errorRate),
                    read(port.peer().flatMap(sweep::status), PortStatus::errorRate),
                    physicalStateOf(port));
        }

        private static @Nullable Double read(Optional<PortStatus> status, Function<PortStatus, OptionalDouble> value) {
            return Values.number(status.map(value).orElse(OptionalDouble.empty()));
        }
    }
}
