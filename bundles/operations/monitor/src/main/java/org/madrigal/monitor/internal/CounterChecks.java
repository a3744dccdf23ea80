package org.madrigal.monitor.internal;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.madrigal.monitor.Finding.Kind;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.pm.Counter;

/** Finds rising errors, flapping, congestion and saturated counters. */
final class CounterChecks {
    /** Relay errors and dropped management packets are left out, since they rise on healthy links too. */
    private static final List<Counter> ERRORS = List.of(
            Counter.SYMBOL_ERRORS,
            Counter.LINK_ERROR_RECOVERIES,
            Counter.RCV_ERRORS,
            Counter.RCV_REMOTE_PHYSICAL_ERRORS,
            Counter.LOCAL_LINK_INTEGRITY_ERRORS,
            Counter.EXCESSIVE_BUFFER_OVERRUNS,
            Counter.XMIT_DISCARDS,
            Counter.XMIT_CONSTRAINT_ERRORS,
            Counter.RCV_CONSTRAINT_ERRORS);

    private final Settings settings;
    private final Totals totals;
    private final FindingLog findingLog;
    private final Findings findings;

    CounterChecks(Settings settings, Totals totals, FindingLog findingLog, Findings findings) {
        this.settings = settings;
        this.totals = totals;
        this.findingLog = findingLog;
        this.findings = findings;
    }

    void run(Topology topology, SweptPorts statuses) {
        statuses.all().forEach(this::check);
        totals.errors()
                .over(settings.errors(), findings.now())
                .forEach((id, count) -> id.in(topology)
                        .flatMap(statuses::of)
                        .ifPresent(status -> findings.add(
                                Kind.RISING_ERRORS,
                                status.port(),
                                lately(count, "errors", settings.errors())
                                        + names(", now ", ERRORS, counter -> status.growth(counter) > 0))));
        totals.flaps()
                .over(settings.flaps(), findings.now())
                .forEach((id, count) -> id.in(topology)
                        .ifPresent(port -> findings.add(
                                Kind.LINK_FLAPPING,
                                Findings.leadingEnd(port),
                                "down " + lately(count, "times", settings.flaps()))));
    }

    private void check(SweptPort status) {
        Port port = status.port();
        boolean down = DiscoveredFabric.isDown(port);
        // Not every device counts LinkDowned, so being found down counts too.
        boolean wentDown = down && status.fresh() && !findingLog.isOpen(Kind.LINK_DOWN, Findings.leadingEnd(port));
        double flaps = Math.max(status.growth(Counter.LINK_DOWNED), wentDown ? 1 : 0);
        totals.flaps()
                .add(
                        port,
                        findings.now(),
                        flaps,
                        status.seconds(),
                        settings.flaps().window());
        // A port discards what is routed to it while it is down.
        double errors = down ? 0 : status.growth(ERRORS);
        totals.errors()
                .add(
                        port,
                        findings.now(),
                        errors,
                        status.seconds(),
                        settings.errors().window());

        double wait = status.rate(Counter.XMIT_WAIT).orElse(0);
        if (wait >= settings.congestion()) {
            findings.add(
                    Kind.CONGESTION, port, String.format(Locale.ROOT, "PortXmitWait rises by %,.0f a second", wait));
        }
        if (status.anySaturated()) {
            findings.add(Kind.SATURATED_COUNTER, port, names("at the maximum: ", Reading.COUNTERS, status::saturated));
        }
    }

    private static String lately(long count, String what, Settings.Threshold threshold) {
        return count + " " + what + " in " + threshold.window().toSeconds() + " s";
    }

    private static String names(String prefix, List<Counter> counters, Predicate<Counter> test) {
        List<String> names =
                counters.stream().filter(test).map(Counter::fieldName).toList();
        return names.isEmpty() ? "" : prefix + String.join(", ", names);
    }
}
