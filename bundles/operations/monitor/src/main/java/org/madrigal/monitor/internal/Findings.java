package org.madrigal.monitor.internal;

import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Finding.Kind;
import org.madrigal.topology.Port;

/** Collects what one sweep finds. Each finding belongs to the shard of its near end, so shards report none twice. */
final class Findings {
    private static final Comparator<Port> SWITCH_FIRST = Comparator.<Port, Boolean>comparing(
                    port -> !port.node().isSwitch())
            .thenComparing(port -> port.node().guid())
            .thenComparingInt(Port::number);

    private final Map<Key, Finding> found = new LinkedHashMap<>();
    private final Shard shard;
    private final Instant now;

    /** What makes a finding the same one from sweep to sweep. */
    record Key(Kind kind, PortId near) {
        static Key of(Finding finding) {
            return new Key(
                    finding.kind(),
                    new PortId(finding.near().node(), finding.near().port()));
        }
    }

    Findings(Shard shard, Instant now) {
        this.shard = shard;
        this.now = now;
    }

    /** The end under which a fault of the whole cable is reported, whichever end showed it. */
    static Port leadingEnd(Port port) {
        return port.peer().filter(peer -> SWITCH_FIRST.compare(peer, port) < 0).orElse(port);
    }

    Instant now() {
        return now;
    }

    void add(Kind kind, Port near, String detail) {
        add(kind, near, near.peer().map(End::of), detail);
    }

    /** Only the first finding of a kind on a port is kept. */
    void add(Kind kind, Port near, Optional<End> far, String detail) {
        if (shard.owns(near.node().guid())) {
            found.putIfAbsent(new Key(kind, PortId.of(near)), new Fault(kind, End.of(near), far, detail, now));
        }
    }

    Map<Key, Finding> all() {
        return found;
    }
}
