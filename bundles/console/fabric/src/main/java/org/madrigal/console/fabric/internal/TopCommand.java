package org.madrigal.console.fabric.internal;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.monitor.End;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:top", description = "List the busiest ports, or those with the most errors or waiting.")
public final class TopCommand extends MonitorCommand {
    private static final Duration FIRST_INTERVAL = Duration.ofSeconds(1);

    @Option(names = "--by", paramLabel = "<rate>", description = "One of ${COMPLETION-CANDIDATES}. Default: load.")
    private Order order = Order.load;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "<count>",
            description = "Show only so many ports; 0 for all. Default: 10.")
    private int limit = 10;

    @Parameters(
            arity = "0..1",
            paramLabel = NODE,
            description = "Only the ports of the nodes with this name, host name, GUID, LID or route.")
    private @Nullable String node;

    enum Order {
        load,
        transmit,
        receive,
        errors,
        wait;

        OptionalDouble of(PortStatus port) {
            return switch (this) {
                case load -> port.load();
                case transmit -> port.rate(Counter.XMIT_DATA);
                case receive -> port.rate(Counter.RCV_DATA);
                case errors -> port.errorRate();
                case wait -> port.rate(Counter.XMIT_WAIT);
            };
        }

        @Nullable
        Double orNull(PortStatus port) {
            OptionalDouble rate = of(port);
            return rate.isPresent() ? rate.getAsDouble() : null;
        }
    }

    /** Data is in bytes, and rates are per second. They have the names of the page's routes, and are null if unknown. */
    record Row(
            End port,
            End peer,
            String state,
            String width,
            String speed,
            @Nullable Double load,
            @Nullable Double transmitBytes,
            @Nullable Double receiveBytes,
            @Nullable Double errors,
            @Nullable Double waitTicks,
            Map<String, BigInteger> totals,
            List<String> saturated) {
        static Row of(PortStatus status) {
            Map<String, BigInteger> totals = new LinkedHashMap<>();
            for (Counter counter : Counter.values()) {
                status.total(counter)
                        .ifPresent(
                                total -> totals.put(counter.fieldName(), new BigInteger(Long.toUnsignedString(total))));
            }
            Port port = status.port();
            return new Row(
                    End.of(port),
                    End.of(port.peer().orElseThrow()),
                    Text.word(status.state()),
                    port.width().toString(),
                    port.speed().toString(),
                    Order.load.orNull(status),
                    Order.transmit.orNull(status),
                    Order.receive.orNull(status),
                    Order.errors.orNull(status),
                    Order.wait.orNull(status),
                    totals,
                    Stream.of(Counter.values())
                            .filter(status::saturated)
                            .map(Counter::fieldName)
                            .toList());
        }

        List<?> cells() {
            return List.of(
                    port,
                    peer,
                    state.equals("active") ? width + " " + speed : state,
                    rateCell(load, "%3.0f%%", 100),
                    rateCell(transmitBytes, "%7.2f", 8e-9),
                    rateCell(receiveBytes, "%7.2f", 8e-9),
                    rateCell(errors, "%8.2f", 1),
                    rateCell(waitTicks, "%,.0f", 1));
        }
    }

    @Override
    void execute() throws Exception {
        Subnet subnet = subnet();
        Snapshot last = latest(subnet);
        if (last.ports().stream().allMatch(port -> port.errorRate().isEmpty())) {
            // A rate takes two samples.
            Thread.sleep(FIRST_INTERVAL.toMillis());
            last = sweep(subnet.sweepCounters());
        }
        record Ranked(PortStatus status, double rate) {}
        List<Row> rows = chosen(last)
                .map(status -> new Ranked(status, order.of(status).orElse(-1)))
                .sorted(Comparator.comparingDouble(Ranked::rate).reversed())
                .limit(limit <= 0 ? Long.MAX_VALUE : limit)
                .map(ranked -> Row.of(ranked.status()))
                .toList();
        List<String> headings =
                List.of("Port", "Other end", "Link", "Load", "Tx Gb/s", "Rx Gb/s", "Errors/s", "Wait/s");
        report(rows, () -> table(headings, rows, Row::cells));
    }

    private Stream<PortStatus> chosen(Snapshot snapshot) throws InterruptedException {
        if (node == null) {
            return snapshot.ports().stream();
        }
        return service(NodeFinder.class).find(snapshot.topology(), node).stream()
                .flatMap(it -> it.ports().stream())
                .flatMap(port -> snapshot.status(port).stream());
    }
}
