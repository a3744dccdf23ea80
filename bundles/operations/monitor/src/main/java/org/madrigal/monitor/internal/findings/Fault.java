package org.madrigal.monitor.internal.findings;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.ports.PortId;

public record Fault(
        Rule rule,
        Scope scope,
        End near,
        Optional<End> far,
        String detail,
        List<End> affected,
        Instant since,
        Optional<Instant> unseenSince,
        Optional<Id> cause)
        implements Finding {
    private static final Map<String, Kind> BUILT_IN =
            Stream.of(Kind.values()).collect(Collectors.toUnmodifiableMap(Kind::toString, kind -> kind));

    /** What makes a finding the same one from sweep to sweep, though its node is renamed. */
    public record Key(String kind, PortId near) {
        static Key of(Id id) {
            return new Key(id.kind(), PortId.of(id.near()));
        }
    }

    /** As a check has just reported it. */
    public static Fault found(Rule rule, Scope scope, End near, Optional<End> far, String detail, Instant now) {
        return new Fault(rule, scope, near, far, detail, List.of(), now, Optional.empty(), Optional.empty());
    }

    public Key key() {
        return Key.of(id());
    }

    @Override
    public Kind kind() {
        return BUILT_IN.getOrDefault(rule.kind(), Kind.OTHER);
    }

    public Fault affecting(List<End> ends) {
        return new Fault(rule, scope, near, far, detail, ends, since, unseenSince, cause);
    }

    Fault standingSince(Instant time) {
        return new Fault(rule, scope, near, far, detail, affected, time, unseenSince, cause);
    }

    public Fault unseen(Instant now) {
        return new Fault(
                rule, scope, near, far, detail, affected, since, unseenSince.or(() -> Optional.of(now)), cause);
    }

    Fault causedBy(Optional<Id> other) {
        return new Fault(rule, scope, near, far, detail, affected, since, unseenSince, other);
    }

    @Override
    public String toString() {
        return rule.kind() + ": " + near + far.map(end -> " to " + end).orElse("") + ": " + detail;
    }
}
