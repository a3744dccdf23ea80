package org.madrigal.console.fabric.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.routes.internal.analysis.PathUsage;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/**
 * The part of a fabric that some hosts use, as {@code --json} prints it.
 *
 * @param unknownHosts those that no adapter is named for
 * @param unusableAdapters those with no active link or no LID, which are in no path
 * @param unreadLinks how many of the links gave no counters
 * @param suspectLinks the worst first
 * @param findings the others: of the job's adapters, of the switches on its paths and of the whole subnet, without their effects
 */
record Job(
        int hosts,
        List<String> unknownHosts,
        List<End> adapters,
        List<End> unusableAdapters,
        int links,
        int unreadLinks,
        long missingPaths,
        RoutesJson.@Nullable Example missingExample,
        List<JobLink> suspectLinks,
        List<FindingJson> findings) {

    static Job of(JobHosts hosts, PathUsage usage, Subnet subnet, Snapshot sweep, boolean isCopy) {
        List<Port> usable = hosts.usable(sweep);
        double adapterRate = usable.stream().mapToDouble(Job::gbps).max().orElse(0);
        Map<Port, List<Finding>> atPort = new HashMap<>();
        Set<Guid> nodes = Stream.concat(hosts.adapters().stream(), usage.paths().keySet().stream())
                .map(port -> port.node().guid())
                .collect(Collectors.toSet());
        Set<Guid> adapters =
                hosts.adapters().stream().map(port -> port.node().guid()).collect(Collectors.toSet());
        List<Finding> others = new ArrayList<>();
        for (Finding finding : sweep.findings()) {
            List<Port> used = usedExits(finding, sweep.topology(), usage);
            if (!used.isEmpty()) {
                used.forEach(exit -> atPort.computeIfAbsent(exit, unused -> new ArrayList<>())
                        .add(finding));
            } else if (finding.scope() == Finding.Scope.SUBNET
                    || finding.ends().map(End::node).anyMatch(adapters::contains)
                    || (finding.scope() != Finding.Scope.HOST_LINK
                            && nodes.contains(finding.near().node())
                            && isOfWholeSwitch(finding))) {
                others.add(finding);
            }
        }
        List<JobLink> links = usage.paths().entrySet().stream()
                .map(use -> link(
                        use.getKey(),
                        use.getValue(),
                        adapterRate / Math.max(1, usable.size() - 1),
                        FindingJson.of(atPort.getOrDefault(use.getKey(), List.of()), subnet),
                        sweep))
                .map(link -> isCopy && !link.hasCounted() ? link.withoutRates() : link)
                .toList();
        Set<Finding.Id> listed = others.stream().map(Finding::id).collect(Collectors.toSet());
        others.removeIf(finding -> finding.cause().filter(listed::contains).isPresent());
        return new Job(
                hosts.count(),
                hosts.unknown(),
                hosts.adapters().stream().map(End::of).toList(),
                hosts.adapters().stream()
                        .filter(Predicate.not(Set.copyOf(usable)::contains))
                        .map(End::of)
                        .toList(),
                links.size(),
                (int) links.stream().filter(link -> link.errors() == null).count(),
                usage.broken(),
                usage.brokenExample().map(RoutesJson.Example::of).orElse(null),
                links.stream()
                        .filter(JobLink::suspect)
                        .sorted(JobLink.WORST_FIRST)
                        .toList(),
                FindingJson.of(others, subnet));
    }

    /** A link that is down takes bandwidth from its switch, though no path uses it. */
    private static boolean isOfWholeSwitch(Finding finding) {
        return finding.scope() == Finding.Scope.NODE || finding.kind() == Finding.Kind.LINK_DOWN;
    }

    /** The directions of the finding's cable that the job uses. */
    private static List<Port> usedExits(Finding finding, Topology topology, PathUsage usage) {
        return finding.link().flatMap(link -> topology.node(finding.near().node())).stream()
                .filter(node -> node.hasPort(finding.near().port()))
                .map(node -> node.port(finding.near().port()))
                .flatMap(near -> Stream.concat(Stream.of(near), near.peer().stream()))
                .filter(usage.paths()::containsKey)
                .toList();
    }

    private static JobLink link(Port exit, long paths, double gbpsOfAPath, List<FindingJson> findings, Snapshot sweep) {
        Port peer = exit.peer().orElseThrow();
        Optional<PortStatus> near = sweep.status(exit);
        Double sent = rate(near, status -> status.rate(Counter.XMIT_DATA));
        Double errors = Stream.of(near, sweep.status(peer))
                .map(end -> rate(end, PortStatus::errorRate))
                .filter(Objects::nonNull)
                .reduce(Double::sum)
                .orElse(null);
        double gbps = gbps(exit);
        return new JobLink(
                End.of(exit),
                End.of(peer),
                paths,
                gbps == 0 ? 0 : (double) paths * gbpsOfAPath / gbps,
                errors,
                rate(near, status -> status.rate(Counter.XMIT_WAIT)),
                sent == null || gbps == 0 ? null : Math.min(1, sent * Byte.SIZE / 1e9 / gbps),
                findings);
    }

    private static @Nullable Double rate(Optional<PortStatus> status, Function<PortStatus, OptionalDouble> rate) {
        return status.flatMap(it -> rate.apply(it).stream().boxed().findFirst()).orElse(null);
    }

    private static double gbps(Port link) {
        return link.width().lanes() * link.speed().dataGbps();
    }
}
