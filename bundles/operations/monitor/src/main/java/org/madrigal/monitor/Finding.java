package org.madrigal.monitor;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.wire.Guid;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Something that is wrong with the fabric. It lasts as long as the fault. No two of a snapshot have the same kind and
 * the same near end. Immutable, and {@code toString} gives one line with the kind, both ends and the detail.
 */
@ProviderType
public interface Finding {
    /** The name of its kind, its severity and what to do. A finding that release 0.1 stored has no advice. */
    Rule rule();

    /** {@link Kind#OTHER} unless it is of a built-in kind. */
    Kind kind();

    default Severity severity() {
        return rule().severity();
    }

    /** The port that shows the fault; for a fault of a whole node, one of its ports. */
    End near();

    /** The other end of its cable, if it has one. */
    Optional<End> far();

    /** One line that adds to the kind and the ends, and can hold text from the fabric. */
    String detail();

    /** When it was raised. */
    Instant since();

    /** Present while what it is about cannot be seen. It then stands as it was last seen, and may have been mended. */
    Optional<Instant> unseenSince();

    /** The finding of which this is an effect. That is no effect itself, and with shards it may be another instance's. */
    Optional<Id> cause();

    /** What is cut off, for a fault that reaches past its ends: each switch as its port 0, and each port of a host. */
    List<End> affected();

    /** A finding that an earlier release stored has {@link Scope#NODE}. */
    Scope scope();

    /** For a fault of a cable or of its port, where the cable leads: {@code host} or {@code switch}. */
    default Optional<String> link() {
        return switch (scope()) {
            case HOST_LINK -> Optional.of("host");
            case SWITCH_LINK -> Optional.of("switch");
            case SUBNET, NODE -> Optional.empty();
        };
    }

    /** The near end, the far end and all that is affected. */
    default Stream<End> ends() {
        return Stream.of(Stream.of(near()), far().stream(), affected().stream()).flatMap(some -> some);
    }

    /** Whether the node has one of its {@link #ends}. */
    default boolean concerns(Guid node) {
        return ends().anyMatch(end -> end.node().equals(node));
    }

    default Id id() {
        return new Id(rule().kind(), near());
    }

    /** What tells a finding from the others of its snapshot. */
    record Id(String kind, End near) {}

    /** What a finding is about. */
    enum Scope {
        /** The whole subnet. Its near end is only where it shows. */
        SUBNET,
        NODE,
        /** A cable to an adapter or a router, or one of its ports. */
        HOST_LINK,
        /** A cable between switches, or one of its ports. */
        SWITCH_LINK
    }

    /** In rising order. */
    enum Severity {
        WARNING,
        CRITICAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Later releases may add some. */
    enum Kind {
        LINK_DOWN(Severity.CRITICAL),
        LINK_FLAPPING(Severity.CRITICAL),
        /** Narrower than both ends support. */
        LOW_WIDTH(Severity.WARNING),
        /** Slower than both ends support. */
        LOW_SPEED(Severity.WARNING),
        RISING_ERRORS(Severity.WARNING),
        CONGESTION(Severity.WARNING),
        SATURATED_COUNTER(Severity.WARNING),
        SILENT_NODE(Severity.CRITICAL),
        DUPLICATE_GUID(Severity.CRITICAL),
        DUPLICATE_LID(Severity.CRITICAL),
        /** A cable is missing from the fabric, missing from the plan, or leads elsewhere. */
        PLAN_MISMATCH(Severity.WARNING),
        LOCAL_PORT_DOWN(Severity.CRITICAL),
        /** A switch, or hosts behind one, that nothing reaches. */
        UNREACHABLE(Severity.CRITICAL),
        /** Up, but still in Initialize or Armed. */
        INACTIVE_LINK(Severity.CRITICAL),
        NO_SM(Severity.CRITICAL),
        MULTIPLE_MASTERS(Severity.CRITICAL),
        SM_FAILOVER(Severity.WARNING),
        /** Management packets are being lost. */
        MAD_LOSS(Severity.WARNING),
        /** The local port leads to another subnet than it did. */
        SUBNET_CHANGED(Severity.WARNING),
        /** Any that has no constant here. The finding's {@link Finding#rule} has its name and its true severity. */
        OTHER(Severity.WARNING);

        private final Severity severity;

        Kind(Severity severity) {
            this.severity = severity;
        }

        public Severity severity() {
            return severity;
        }

        /** As in the console, JSON and metrics, such as {@code link-down}. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
