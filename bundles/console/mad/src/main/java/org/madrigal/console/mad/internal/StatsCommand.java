package org.madrigal.console.mad.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.api.status.Traffic;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "mad:stats", description = "Show each port's counters, drops by reason, queues and latency.")
public final class StatsCommand extends ConsoleCommand {
    @Override
    protected void run() throws Exception {
        List<Port> ports =
                service(Platform.class).ports().stream().map(Port::of).toList();
        report(ports, () -> ports.forEach(this::print));
    }

    private void print(Port port) {
        out().println(Printable.of(port.uri()));
        List<Counts> columns =
                port.otherPorts() == null ? List.of(port.traffic()) : List.of(port.traffic(), port.otherPorts());
        printCounts("Counter", columns, Counts::counters);
        printCounts("Dropped", columns, Counts::drops);
        section(
                List.of("QP", "Send depth", "Posted", "Deferred", "Receive depth", "Received"),
                port.queuePairs(),
                queue -> List.of(
                        queue.number(),
                        queue.sendDepth(),
                        queue.posted(),
                        queue.deferred(),
                        queue.receiveDepth(),
                        queue.received()));
        section(
                List.of("Latency in us", "Responses", "50%", "90%", "99%", "99.9%", "Max"),
                port.traffic().latencyMicros(),
                row -> List.of(row.madClass(), row.count(), row.p50(), row.p90(), row.p99(), row.p999(), row.max()));
        out().println();
    }

    private void printCounts(String heading, List<Counts> columns, Function<Counts, Map<String, Long>> kind) {
        List<Map<String, Long>> counts = columns.stream().map(kind).toList();
        section(
                List.of(heading, "This port", "Other nodes").subList(0, 1 + counts.size()),
                counts.stream()
                        .flatMap(column -> column.keySet().stream())
                        .distinct()
                        .toList(),
                name -> Stream.concat(
                                Stream.of(name),
                                counts.stream()
                                        .map(column ->
                                                column.getOrDefault(name, 0L).toString()))
                        .toList());
    }

    private <T> void section(List<String> headings, List<T> rows, Function<T, List<?>> cells) {
        if (!rows.isEmpty()) {
            out().println();
            table(headings, rows, cells);
        }
    }

    record Port(String uri, Counts traffic, @Nullable Counts otherPorts, List<QueueUse> queuePairs) {
        static Port of(PortReport report) {
            return new Port(
                    report.uri(),
                    Counts.of(report.traffic()),
                    report.attachedPorts() > 1 ? Counts.of(report.otherPorts()) : null,
                    report.queuePairs().stream().map(QueueUse::of).toList());
        }
    }

    record Counts(Map<String, Long> counters, Map<String, Long> drops, List<Percentiles> latencyMicros) {
        static Counts of(Traffic traffic) {
            return new Counts(
                    traffic.counters(),
                    traffic.drops(),
                    traffic.latencies().entrySet().stream()
                            .map(entry -> Percentiles.of(entry.getKey(), entry.getValue()))
                            .sorted(Comparator.comparing(Percentiles::madClass))
                            .toList());
        }
    }

    record QueueUse(int number, int sendDepth, int posted, int deferred, int receiveDepth, int received) {
        static QueueUse of(PortReport.QueueReport queue) {
            return new QueueUse(
                    queue.number(),
                    queue.limits().sendDepth(),
                    queue.posted(),
                    queue.deferred(),
                    queue.limits().receiveDepth(),
                    queue.received());
        }
    }

    record Percentiles(String madClass, long count, long p50, long p90, long p99, long p999, long max) {
        static Percentiles of(MadClass madClass, Traffic.Latency latency) {
            return new Percentiles(
                    madClass.toString(),
                    latency.count(),
                    micros(latency, 50),
                    micros(latency, 90),
                    micros(latency, 99),
                    micros(latency, 99.9),
                    micros(latency, 100));
        }

        private static long micros(Traffic.Latency latency, double percent) {
            return TimeUnit.MICROSECONDS.convert(latency.percentile(percent));
        }
    }
}
