package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.settings.Shard;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** Holds each snapshot's findings against the {@link Truth}, and against the snapshot before. */
final class FindingOracle {
    private final Truth truth;
    private final Shard shard;
    private final Map<PortId, Long> timesDown = new HashMap<>();
    private Map<Claim, Finding> before = Map.of();
    private Set<Claim> trueBefore = Set.of();
    private Guid lastMaster;
    private Instant failover = Instant.MIN;
    private Set<Guid> seen;

    /** The ports that have had errors since they were last read. When that was, the monitor can only guess. */
    private final Set<PortId> erredUnread = new HashSet<>();

    /** Whether a master is behind a silent switch, where the monitor finds it only if it knew of it before. */
    private boolean masterIsHidden;

    /** A kind and a place: both ends of a cable, a port, a node as its port 0, or none for the subnet. */
    private record Claim(String kind, Set<PortId> place) {}

    FindingOracle(Truth truth, Shard shard) {
        this.truth = truth;
        this.shard = shard;
        lastMaster = truth.masters.iterator().next();
    }

    void verify(Snapshot sweep, FabricControl control) {
        seen = truth.discoverable();
        truth.erring.forEach(erredUnread::add);
        Set<Guid> routable = truth.routable();
        masterIsHidden = truth.masters.stream()
                .anyMatch(node -> !seen.contains(node) && routable.contains(node) && !truth.silent.contains(node));
        truth.ports.forEach(
                port -> timesDown.put(port, control.counter(port.node(), port.number(), Counter.LINK_DOWNED)));
        Map<Claim, Boolean> faults = faults(sweep);
        Map<Claim, Finding> found = new HashMap<>();
        sweep.findings()
                .forEach(finding -> assertThat(found.put(claim(finding), finding))
                        .as("a twin of %s", finding)
                        .isNull());

        faults.forEach((fault, visible) -> {
            Finding finding = found.get(fault);
            if (visible && isOwn(fault)) {
                assertThat(finding).as("the finding of %s", fault).isNotNull();
                assertThat(finding.unseenSince())
                        .as("%s not seen since", finding)
                        .isEmpty();
            }
            if (!fault.kind().equals("sm-failover") && trueBefore.contains(fault) && before.containsKey(fault)) {
                assertThat(finding)
                        .as("%s, which was not mended", before.get(fault))
                        .isNotNull();
                assertThat(finding.since())
                        .as("the time of %s", finding)
                        .isEqualTo(before.get(fault).since());
            }
        });
        found.forEach((claim, finding) -> {
            if (finding.unseenSince().isEmpty()) {
                assertThat(faults.containsKey(claim) || mayStand(finding, sweep))
                        .as("%s is true", finding)
                        .isTrue();
            } else {
                assertThat(isOutOfSight(finding, sweep))
                        .as("%s is out of sight", finding)
                        .isTrue();
            }
            finding.cause()
                    .filter(cause -> shard.count() == 1)
                    .ifPresent(cause -> assertThat(sweep.findings())
                            .filteredOn(it -> it.cause().isEmpty())
                            .extracting(Finding::id)
                            .contains(cause));
        });
        verifyPorts(sweep);
        sweep.ports().stream()
                .filter(PortStatus::isCurrent)
                .map(status -> PortId.of(status.port()))
                .forEach(erredUnread::remove);

        before = found;
        trueBefore = faults.keySet();
    }

    /** Each real fault, and whether it can be seen from the local port. */
    private Map<Claim, Boolean> faults(Snapshot sweep) {
        Map<Claim, Boolean> faults = new HashMap<>();
        Set<Guid> routable = truth.routable();
        for (PortId port : truth.ports) {
            FabricControl.Link link = truth.link(port);
            Set<PortId> cable = Set.of(port, truth.peer(port));
            long endsSeen =
                    cable.stream().filter(end -> seen.contains(end.node())).count();
            if (!truth.isUp(port)) {
                faults.put(new Claim("link-down", cable), endsSeen > 0);
                continue;
            }
            if (!truth.isActive(port)) {
                faults.put(new Claim("inactive-link", cable), endsSeen > 0);
            }
            if (link.width() != LinkWidth.X4) {
                faults.put(new Claim("low-width", cable), endsSeen == 2);
            }
            if (link.speed() != LinkSpeed.HDR) {
                faults.put(new Claim("low-speed", cable), endsSeen == 2);
            }
            if (truth.silent.contains(port.node())) {
                faults.merge(
                        new Claim("silent-node", whole(port.node())), seen.contains(link.peer()), Boolean::logicalOr);
            }
            if (truth.erring.contains(port)) {
                faults.put(
                        new Claim("rising-errors", Set.of(port)),
                        seen.contains(port.node()) && routable.contains(port.node()));
            }
        }
        subnetFaults(sweep).forEach((kind, visible) -> faults.put(new Claim(kind, Set.of()), visible));
        return faults;
    }

    private Map<String, Boolean> subnetFaults(Snapshot sweep) {
        Map<String, Boolean> faults = new HashMap<>();
        List<Guid> masters = truth.masters.stream().filter(seen::contains).toList();
        if (masterIsHidden) {
            failover = sweep.time();
            lastMaster = null;
            return faults;
        }
        if (truth.isBlind()) {
            faults.put("local-port-down", true);
        } else if (masters.size() != 1) {
            faults.put(masters.isEmpty() ? "no-sm" : "multiple-masters", true);
        }
        if (masters.size() == 1 && !masters.contains(lastMaster)) {
            faults.put("sm-failover", lastMaster != null);
            lastMaster = masters.get(0);
            failover = sweep.time();
        }
        return faults;
    }

    /** What rests on a time window, or on chance, and so is allowed but not demanded. */
    private boolean mayStand(Finding finding, Snapshot sweep) {
        PortId near = PortId.of(finding.near());
        return switch (finding.kind()) {
            case UNREACHABLE -> finding.affected().stream().noneMatch(end -> seen.contains(end.node()));
            case LINK_FLAPPING -> timesDown.get(near) >= 3;
            case SM_FAILOVER -> sweep.time().isBefore(failover.plusSeconds(600));
            case MAD_LOSS -> truth.lossy;
            case NO_SM, MULTIPLE_MASTERS -> masterIsHidden;
            case RISING_ERRORS -> erredUnread.contains(near);
            default -> false;
        };
    }

    private boolean isOutOfSight(Finding finding, Snapshot sweep) {
        PortId near = PortId.of(finding.near());
        Predicate<Guid> hidden = node -> !seen.contains(node);
        return truth.isBlind()
                || switch (finding.kind()) {
                    case LINK_DOWN, INACTIVE_LINK ->
                        hidden.test(near.node()) && hidden.test(truth.peer(near).node());
                    case LOW_WIDTH, LOW_SPEED ->
                        !truth.isUp(near)
                                || hidden.test(near.node())
                                || hidden.test(truth.peer(near).node());
                    case SILENT_NODE, UNREACHABLE -> hidden.test(near.node());
                    case RISING_ERRORS ->
                        !sweep.status(near.in(sweep.topology()).orElseThrow())
                                .orElseThrow()
                                .isCurrent();
                    // Its window is longer than a step, and starts anew after each restart.
                    case LINK_FLAPPING -> true;
                    default -> false;
                };
    }

    /** No port is well that is not, none that can be read is passed over, and each node that is missing is named. */
    private void verifyPorts(Snapshot sweep) {
        Set<Guid> routable = truth.routable();
        assertThat(sweep.ports()).hasSize((int)
                truth.ports.stream().filter(port -> shard.owns(port.node())).count());
        for (PortStatus status : sweep.ports()) {
            PortId port = PortId.of(status.port());
            if (status.state() == PortStatus.State.ACTIVE) {
                assertThat(truth.isActive(port))
                        .as("%s is active", status.port())
                        .isTrue();
            }
            if (seen.contains(port.node()) && routable.contains(port.node())) {
                assertThat(status.isCurrent()).as("%s was read", status.port()).isTrue();
            } else if (!seen.contains(port.node()) && !status.isCurrent() && !truth.isBlind() && shard.count() == 1) {
                assertThat(sweep.findings())
                        .as("a finding for the missing %s", status.port().node())
                        .anyMatch(it -> it.unseenSince().isEmpty()
                                && it.severity() == Finding.Severity.CRITICAL
                                && it.concerns(port.node()));
            }
        }
        if (truth.lossy && seen.size() > 24 && routable.size() > 24 && shard.count() == 1) {
            assertThat(sweep.findings()).extracting(Finding::kind).contains(Finding.Kind.MAD_LOSS);
        }
    }

    /** A cable's finding is of the shard of one of its ends, so it is demanded only where both are in this one. */
    private boolean isOwn(Claim fault) {
        return fault.place().stream().allMatch(port -> shard.owns(port.node()));
    }

    private Claim claim(Finding finding) {
        PortId near = PortId.of(finding.near());
        Set<PortId> place = switch (finding.kind()) {
            case LINK_DOWN, INACTIVE_LINK, LOW_WIDTH, LOW_SPEED, LINK_FLAPPING -> Set.of(near, truth.peer(near));
            case SILENT_NODE, UNREACHABLE -> whole(near.node());
            default -> finding.scope() == Finding.Scope.SUBNET ? Set.of() : Set.of(near);
        };
        return new Claim(finding.rule().kind(), place);
    }

    private static Set<PortId> whole(Guid node) {
        return Set.of(new PortId(node, 0));
    }
}
