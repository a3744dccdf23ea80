package org.madrigal.checks.routes.internal;

import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.madrigal.api.MadPort;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.client.routes.internal.analysis.ForwardingTables;
import org.madrigal.client.routes.internal.analysis.RouteAnalysis;
import org.madrigal.client.routes.internal.analysis.RouteReport;
import org.madrigal.client.routes.internal.analysis.TableReader;
import org.madrigal.monitor.Depth;
import org.madrigal.monitor.Inspection;
import org.madrigal.topology.Topology;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Reads and analyses the tables once in a sweep, for all checks of routes. A background sweep never reads them. */
@Component(service = RouteJudge.class)
public final class RouteJudge {
    /** A full subnet has nearly three million blocks. */
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private final MKeySource keys;
    private final Map<String, MadPort> ports = new ConcurrentHashMap<>();

    /** By port. A report that is collected before the sweep has ended is only made again. */
    private final Map<String, SoftReference<Judged>> last = new ConcurrentHashMap<>();

    private record Judged(Topology topology, RouteReport report, Optional<String> missed) {
        void tell(Inspection sweep, Consumer<RouteReport> check) {
            missed.ifPresent(what -> {
                sweep.missed(what);
                sweep.judgesOnly(place -> false);
            });
            check.accept(report);
        }
    }

    @Activate
    public RouteJudge(@Reference MKeySource keys) {
        this.keys = keys;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addPort(MadPort port) {
        ports.put(port.uri(), port);
    }

    void removePort(MadPort port) {
        ports.remove(port.uri(), port);
        last.remove(port.uri());
    }

    /** Gives the consumer the report, if this sweep is to have one. Otherwise the check's findings stand. */
    void judge(Inspection sweep, Consumer<RouteReport> report) {
        sweep.holdsUntilDiscovery();
        MadPort port = ports.get(sweep.uri());
        if (port == null) {
            sweep.missed("the port has closed, or this bundle is stopping");
            sweep.judgesOnly(place -> false);
            return;
        }
        Optional<String> excuse = excuse(sweep, port);
        if (excuse.isPresent()) {
            sweep.cannotTell(excuse.get());
            sweep.judgesOnly(place -> false);
            return;
        }
        Optional.ofNullable(last.get(sweep.uri()))
                .map(SoftReference::get)
                .filter(judged -> judged.topology() == sweep.topology())
                .ifPresentOrElse(
                        judged -> judged.tell(sweep, report),
                        () -> sweep.await(
                                new TableReader(port, keys.keys(), sweep.topology()).start(),
                                LIMIT,
                                tables -> analyse(sweep.uri(), tables).tell(sweep, report)));
    }

    private static Optional<String> excuse(Inspection sweep, MadPort port) {
        if (sweep.isCopy()
                && port.hardware(ManagedSubnet.class)
                        .flatMap(ManagedSubnet::manager)
                        .isPresent()) {
            return Optional.of("a dump's routes are only the simulator's, until a subnet manager has run on it");
        }
        if (!sweep.topology().origin().lid().isUnicast()) {
            return Optional.of("no subnet manager has made routes");
        }
        boolean wanted = sweep.depth() == Depth.THOROUGH
                || (sweep.depth() == Depth.FULL && !sweep.standing().isEmpty());
        return Optional.of("only fabric:check reads the forwarding tables").filter(why -> !wanted);
    }

    /** A switch that is cut off hides nothing, unless a path leads into it. */
    private static Optional<String> missed(ForwardingTables tables, RouteReport report) {
        return report.breaks().stream()
                .filter(end -> end.cause().isUnknown())
                .findFirst()
                .map(most -> report.unknownPaths() + " paths cannot be followed, most from "
                        + most.at().node() + ": " + most.cause().why())
                .or(() -> tables.problems().entrySet().stream()
                        .filter(problem -> problem.getKey().mainPort().route().isPresent())
                        .findFirst()
                        .map(problem ->
                                "a table of " + problem.getKey() + " could not be read: " + problem.getValue()));
    }

    private Judged analyse(String uri, ForwardingTables tables) {
        try {
            RouteReport report = RouteAnalysis.of(tables);
            var judged = new Judged(tables.topology(), report, missed(tables, report));
            last.put(uri, new SoftReference<>(judged));
            return judged;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the analysis of the routes was interrupted");
        }
    }
}
