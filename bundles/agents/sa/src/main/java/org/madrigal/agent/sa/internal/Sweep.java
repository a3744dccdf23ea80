package org.madrigal.agent.sa.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.smp.PortInfo;

/** The ports that the SM could reach at one moment. Their registers are not copied, but read for each query. */
final class Sweep {
    private final ManagedSubnet subnet;
    private final long version;
    private final Set<EndPort> reached = new HashSet<>();
    private final List<EndPort> ports = new ArrayList<>();
    private final Map<Lid, EndPort> byLid = new HashMap<>();
    private final Map<Guid, EndPort> byGuid = new HashMap<>();

    /** The far end of a link. */
    record PeerPort(EndPort owner, int port) {}

    Sweep(ManagedSubnet subnet, NodeHardware smPort) {
        this.subnet = subnet;
        version = subnet.version();
        reach(new EndPort(smPort));
        for (int next = 0; next < ports.size(); next++) {
            EndPort port = ports.get(next);
            port.numbers().forEach(number -> peer(port, number).ifPresent(far -> reach(far.owner())));
        }
        ports.sort(Comparator.comparing(EndPort::guid));
    }

    boolean isCurrent() {
        return subnet.version() == version;
    }

    /** Sorted by GUID, as OpenSM lists them. */
    List<EndPort> ports() {
        return ports;
    }

    /** The owner of the LID that a query names, or every port if it names none. */
    <A extends Attribute<A>> Stream<EndPort> ports(Query<A> query, Field<A, Lid> lid) {
        return query.get(lid).map(named -> port(named).stream()).orElseGet(ports::stream);
    }

    /** The port that owns a LID, which with LMC need not be its base LID. */
    Optional<EndPort> port(Lid lid) {
        return Optional.ofNullable(byLid.get(lid));
    }

    Optional<EndPort> port(Gid gid) {
        return Optional.ofNullable(byGuid.get(Guid.of(gid.interfaceId())))
                .filter(port -> gid.prefix() == Gid.LINK_LOCAL_PREFIX || gid.equals(port.gid()));
    }

    Optional<PeerPort> peer(EndPort owner, int port) {
        return subnet.peer(owner.node(), port).map(far -> new PeerPort(new EndPort(far.node()), far.port()));
    }

    List<EndPort> missingFrom(Sweep other) {
        return ports.stream().filter(port -> !other.reached.contains(port)).toList();
    }

    private void reach(EndPort port) {
        if (reached.add(port)) {
            ports.add(port);
            byGuid.putIfAbsent(port.guid(), port);
            int first = port.lid().value();
            IntStream.range(first, first + (1 << port.info().get(PortInfo.LMC)))
                    .filter(lid -> lid != 0 && lid <= Lid.LAST_UNICAST.value())
                    .forEach(lid -> byLid.putIfAbsent(Lid.of(lid), port));
        }
    }
}
