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
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The port that a URI selects. QP0 and QP1 are on the same device, except on a multi-plane port, as XDR has.
 *
 * @param smi the device and port of QP0, if there is one
 */
public record SelectedPort(PortName gsi, PortName smi, boolean isRoce) {
    private static final Logger LOG = LoggerFactory.getLogger(SelectedPort.class);
    private static final Pattern PATH = Pattern.compile("([^/\\s]+)(?:/(\\d{1,3}))?");
    private static final long IS_SM_DISABLED = 1L << 10;

    /** Takes an empty path, {@code DEVICE} or {@code DEVICE/PORT}. An IOException says why that port is absent. */
    public static SelectedPort of(String path, Sysfs sysfs) throws IOException {
        Matcher named = PATH.matcher(path);
        if (!path.isEmpty() && !named.matches()) {
            throw new IllegalArgumentException("'" + path + "' names no port: write verbs: or, say, verbs:mlx5_0/1");
        }
        List<String> skipped = new ArrayList<>();
        List<Found> all = sysfs.adapters(skipped::add).stream()
                .flatMap(adapter -> adapter.ports().stream().map(port -> new Found(adapter, port)))
                .toList();
        Optional<Found> chosen = path.isEmpty() ? firstActive(all) : named(all, named.group(1), named.group(2));
        if (chosen.isEmpty()) {
            String problem = path.isEmpty()
                    ? "no InfiniBand port is active: check its cable and subnet manager, or name a port in any state,"
                            + " RoCE too, as verbs:DEVICE/PORT"
                    : "there is no port " + path;
            throw new IOException(problem + ". This host has: "
                    + Stream.concat(all.stream().map(Found::toString), skipped.stream())
                            .collect(Collectors.joining("; ")));
        }
        skipped.forEach(reason -> LOG.warn("Skipped: {}", reason));
        return paired(chosen.get(), all);
    }

    /** The reason why the port cannot send to this address. Empty if it can. */
    public Optional<IOException> addressError(Address to) {
        if (isRoce && to.grh() == null) {
            return Optional.of(new IOException(gsi + " is a RoCE port, which has no LIDs: address the peer by GID"));
        }
        if (!isRoce && to.lid().equals(Lid.UNASSIGNED)) {
            return Optional.of(new IOException(gsi + " is an InfiniBand port, where every packet needs a LID"));
        }
        return Optional.empty();
    }

    private static Optional<Found> firstActive(List<Found> all) {
        return all.stream()
                .filter(found -> found.isInfiniBand() && found.isActive() && found.hasGuid())
                .findFirst();
    }

    private static Optional<Found> named(List<Found> all, String device, @Nullable String number) {
        return activeFirst(all.stream()
                .filter(found -> found.adapter.name().equals(device))
                .filter(found -> number == null || found.port.number() == Integer.parseInt(number)));
    }

    /** Pairs the two devices of a multi-plane port. They share its GUID, and the one without QP0 sets IsSMdisabled. */
    private static SelectedPort paired(Found chosen, List<Found> all) {
        Found twin = activeFirst(all.stream()
                        .filter(other -> chosen.isInfiniBand() && chosen.hasGuid() && other.isInfiniBand())
                        .filter(other -> other.port.guid().equals(chosen.port.guid()))
                        .filter(other -> other.hasSmi() != chosen.hasSmi()))
                .orElse(chosen);
        return chosen.hasSmi()
                ? new SelectedPort(twin.name(), chosen.name(), !chosen.isInfiniBand())
                : new SelectedPort(chosen.name(), twin.name(), !chosen.isInfiniBand());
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
