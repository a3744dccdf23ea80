package org.madrigal.monitor.internal;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.ports.PortId;

record Fault(Rule rule, End near, Optional<End> far, String detail, Instant since) implements Finding {
    private static final Map<String, Kind> BUILT_IN =
            Stream.of(Kind.values()).collect(Collectors.toUnmodifiableMap(Kind::toString, kind -> kind));

    /** What makes a finding the same one from sweep to sweep. */
    record Key(String kind, PortId near) {}

    Key key() {
        return new Key(rule.kind(), new PortId(near.node(), near.port()));
    }

    @Override
    public Kind kind() {
        return BUILT_IN.getOrDefault(rule.kind(), Kind.OTHER);
    }

    @Override
    public String toString() {
        return rule.kind() + ": " + near + far.map(end -> " to " + end).orElse("") + ": " + detail;
    }
}
