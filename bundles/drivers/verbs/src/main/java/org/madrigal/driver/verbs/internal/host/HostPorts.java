package org.madrigal.driver.verbs.internal.host;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortState;

/** The ports that this host has at one moment, and the rules by which a URI's path selects one of them. */
final class HostPorts {
    private static final Pattern PATH = Pattern.compile("([^/\\s]+)(?:/(\\d{1,3}))?");
    private static final long IS_SM_DISABLED = 1L << 10;

    private final List<String> skipped = new ArrayList<>();
    private final List<Found> all;

    /** @param isSettled whether it is an active InfiniBand port with a GUID, and so no makeshift */
    record Selection(SelectedPort selected, Guid guid, boolean isSettled) {}

    HostPorts(Sysfs sysfs) throws IOException {
        all = sysfs.adapters(skipped::add).stream()
                .flatMap(adapter -> adapter.ports().stream().map(port -> new Found(adapter, port)))
                .toList();
    }

    /** Whether a path leaves the choice of a port to us. Throws unless it is empty, {@code DEVICE} or {@code DEVICE/PORT}. */
    static boolean leavesAChoice(String path) {
        return path.isEmpty() || parse(path).group(2) == null;
    }

    /** Why each device or port that cannot be read was left out. */
    List<String> skipped() {
        return skipped;
    }

    /** An IOException says why that port is absent. */
    Selection select(String path) throws IOException {
        if (path.isEmpty()) {
            Found best = all.stream()
                    .filter(Found::isSettled)
                    .min(Comparator.comparing(
                            found -> paired(found, null).selected.isSmDisabled()))
                    .orElseThrow(
                            () -> absent("no InfiniBand port is active: check its cable and subnet manager, or name a"
                                    + " port in any state, RoCE too, as verbs:DEVICE/PORT"));
            return paired(best, null);
        }
        Matcher named = parse(path);
        String number = named.group(2);
        Stream<Found> matching = all.stream()
                .filter(found -> found.adapter.name().equals(named.group(1)))
                .filter(found -> number == null || found.port.number() == Integer.parseInt(number));
        return paired(activeFirst(matching).orElseThrow(() -> absent("there is no port " + path)), null);
    }

    /**
     * The port that a path chose before, in any state. With no device in the path it is known by its GUID, since the
     * names of devices shift when one is missing.
     */
    Optional<Selection> find(String path, ChosenPorts.Choice before) {
        PortName named = before.gsi().device().equals(path) ? before.gsi() : before.smi();
        return all.stream()
                .filter(found -> path.isEmpty()
                        ? found.port.guid().equals(before.guid())
                        : found.name().equals(named))
                .min(Comparator.comparing(Found::hasSmi))
                .map(found -> paired(found, before.smi().number()));
    }

    IOException absent(String problem) {
        return new IOException(problem + ". This host has: "
                + Stream.concat(all.stream().map(Found::toString), skipped.stream())
                        .collect(Collectors.joining("; ")));
    }

    private static Matcher parse(String path) {
        Matcher named = PATH.matcher(path);
        if (!named.matches()) {
            throw new IllegalArgumentException("'" + path + "' names no port: write verbs: or, say, verbs:mlx5_0/1");
        }
        return named;
    }

    /** Pairs the two devices of a multi-plane port. They share its GUID, and the one without QP0 sets IsSMdisabled. */
    private Selection paired(Found chosen, @Nullable Integer plane) {
        List<Found> twins = all.stream()
                .filter(other -> other.sharesGuidWith(chosen) && other.hasSmi() != chosen.hasSmi())
                .toList();
        Found twin = twins.stream()
                .filter(other -> plane != null && other.port.number() == plane)
                .findFirst()
                .or(() -> activeFirst(twins.stream()))
                .orElse(chosen);
        Found smi = chosen.hasSmi() ? chosen : twin;
        Found gsi = chosen.hasSmi() ? twin : chosen;
        List<PortName> otherPlanes = all.stream()
                .filter(other -> other.adapter.equals(smi.adapter) && other.sharesGuidWith(smi) && !other.equals(smi))
                .map(Found::name)
                .toList();
        var selected = new SelectedPort(gsi.name(), smi.name(), otherPlanes, !chosen.isInfiniBand(), !smi.hasSmi());
        return new Selection(selected, chosen.port.guid(), chosen.isSettled());
    }

    private static Optional<Found> activeFirst(Stream<Found> ports) {
        return ports.sorted(Comparator.comparing(found -> !found.isActive())).findFirst();
    }

    private record Found(Adapter adapter, Adapter.Port port) {
        PortName name() {
            return new PortName(adapter.name(), port.number());
        }

        boolean isInfiniBand() {
            return port.linkLayer().equals("InfiniBand") || port.linkLayer().equals("IB");
        }

        /** The state of a switch's base port 0 means nothing. */
        boolean isActive() {
            return port.state() == PortState.ACTIVE || adapter.nodeType() == NodeType.SWITCH;
        }

        /** A virtual function has no GUID until an administrator assigns one. */
        boolean hasGuid() {
            return adapter.nodeGuid().value() != 0 && port.guid().value() != 0;
        }

        boolean isSettled() {
            return isInfiniBand() && isActive() && hasGuid();
        }

        boolean sharesGuidWith(Found other) {
            return isInfiniBand()
                    && other.isInfiniBand()
                    && other.hasGuid()
                    && port.guid().equals(other.port.guid());
        }

        boolean hasSmi() {
            return (port.capabilityMask() & IS_SM_DISABLED) == 0;
        }

        @Override
        public String toString() {
            String state = port.state().name().toLowerCase(Locale.ROOT);
            return name() + " (" + port.linkLayer() + ", " + state + (hasGuid() ? ")" : ", GUID 0)");
        }
    }
}
