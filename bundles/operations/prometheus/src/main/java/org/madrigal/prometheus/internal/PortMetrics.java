package org.madrigal.prometheus.internal;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** The series of each switch or each adapter, under the names and labels of treydock/infiniband_exporter. */
final class PortMetrics {
    private final Role role;
    private final String prefix;
    private final Families families;
    private final List<Row> rows = new ArrayList<>();

    /** By port GUID, so a switch has one and an adapter one for each port. */
    private final Map<Guid, Device> devices = new TreeMap<>();

    private record Row(PortStatus status, Labels labels) {}

    private record Device(Port endPort, List<PortStatus> ports) {}

    /** Rules join on GUID and port, so of two with one GUID, as when two local ports see one fabric, the first counts. */
    PortMetrics(Role role, List<Snapshot> sweeps, Families families) {
        this.role = role;
        this.families = families;
        prefix = "infiniband_" + role;
        for (Snapshot sweep : sweeps) {
            for (PortStatus status : sweep.ports()) {
                Port endPort = status.port().endPort();
                if (Role.of(endPort.node()) == role) {
                    Device device =
                            devices.computeIfAbsent(endPort.guid(), guid -> new Device(endPort, new ArrayList<>()));
                    if (device.endPort() == endPort) {
                        device.ports().add(status);
                    }
                }
            }
        }
        devices.forEach((guid, device) -> {
            String text = guid.toString();
            device.ports()
                    .forEach(status ->
                            rows.add(new Row(status, Labels.of("guid", text, "port", number(status.port())))));
        });
        // The library sorts each family, which is quick if it is in order already.
        rows.sort(Comparator.comparing(Row::labels));
    }

    void write(Instant now, boolean omitZeros) throws IOException {
        for (Counter counter : Counter.values()) {
            String help = counter.fieldName() + (counter.countsWords() ? ", in bytes" : "");
            families.counter(prefix + "_port_" + CounterNames.of(counter), help, each(port -> {
                OptionalDouble total = port.amount(counter);
                return omitZeros && total.orElse(0) == 0 ? OptionalDouble.empty() : total;
            }));
        }
        families.gauge(
                prefix + "_port_state",
                "1 if the link is known to be active; 0 if it is down, waits for a subnet manager or cannot be seen",
                each(port -> OptionalDouble.of(isUp(port) ? 1 : 0)));
        families.gauge(
                prefix + "_port_sample_age_seconds",
                "Time since the counters were read",
                each(port -> port.sampled().stream()
                        .mapToDouble(time -> Duration.between(time, now).toMillis() / 1e3)
                        .findAny()));
        writeRates("rate", "What the link carries each way", PortStatus::capacity);
        writeRates(
                "raw_rate",
                "What the link signals each way",
                status -> status.port().width().lanes() * status.port().speed().signalGbps() * 1e9 / Byte.SIZE);
        families.info(
                prefix + "_uplink", "The other end of each cable", rows.stream().map(this::uplink));
        writeDevices();
    }

    /** An adapter's rate is labelled by its port GUID alone. */
    private void writeRates(String name, String help, ToDoubleFunction<PortStatus> rate) throws IOException {
        families.gauge(prefix + (role == Role.SWITCH ? "_port_" : "_") + name + "_bytes_per_second", help, series -> {
            for (Row row : rows) {
                if (row.status().state() != PortStatus.State.DOWN
                        && row.status().capacity() > 0) {
                    Labels labels = role == Role.SWITCH
                            ? row.labels()
                            : guid(row.status().port());
                    series.add(labels, rate.applyAsDouble(row.status()));
                }
            }
        });
    }

    private void writeDevices() throws IOException {
        families.info(
                prefix,
                "The name and LID of each",
                devices.values().stream()
                        .map(Device::endPort)
                        .map(port -> guid(port).merge(Labels.of(role.toString(), name(port), "lid", lid(port)))));
        families.gauge(
                prefix + "_up",
                "1 if an active port gave its counters in the last sweep",
                series -> devices.values()
                        .forEach(it -> series.add(
                                guid(it.endPort()), any(it, port -> port.state() == PortStatus.State.ACTIVE))));
        families.gauge(
                prefix + "_collect_timeout",
                "1 if a port whose link is not known to be down gave no counters in the last sweep",
                series -> devices.values()
                        .forEach(it -> series.add(
                                guid(it.endPort()).add("collector", role.toString()), any(it, PortMetrics::timedOut))));
    }

    private Consumer<Families.Series> each(Function<PortStatus, OptionalDouble> value) {
        return series -> rows.forEach(row -> value.apply(row.status()).ifPresent(it -> series.add(row.labels(), it)));
    }

    private Labels uplink(Row row) {
        Port peer = row.status().port().peer().orElseThrow();
        String type = switch (peer.node().type()) {
            case SWITCH -> "SW";
            case ROUTER -> "RT";
            default -> "CA";
        };
        return row.labels()
                .merge(Labels.builder()
                        .label(role.toString(), name(row.status().port()))
                        .label("uplink", name(peer))
                        .label("uplink_guid", peer.guid().toString())
                        .label("uplink_type", type)
                        .label("uplink_port", number(peer))
                        .label("uplink_lid", lid(peer))
                        .build());
    }

    /** Whether the port gave no counters, though its link is not known to be down or inactive. */
    static boolean timedOut(PortStatus port) {
        return !port.isCurrent()
                && (port.state() == PortStatus.State.SILENT || port.state() == PortStatus.State.UNSEEN);
    }

    private static boolean isUp(PortStatus port) {
        return port.state() == PortStatus.State.ACTIVE || port.state() == PortStatus.State.SILENT;
    }

    private static int any(Device device, Predicate<PortStatus> test) {
        return device.ports().stream().anyMatch(test) ? 1 : 0;
    }

    private static Labels guid(Port port) {
        return Labels.of("guid", port.guid().toString());
    }

    private static String name(Port port) {
        return port.node().name().strip();
    }

    private static String number(Port port) {
        return Integer.toString(port.number());
    }

    private static String lid(Port port) {
        return Integer.toString(port.lid().value());
    }
}
