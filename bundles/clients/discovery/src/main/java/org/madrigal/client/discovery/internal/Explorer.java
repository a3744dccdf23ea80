package org.madrigal.client.discovery.internal;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyBuilder;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SwitchInfo;

/**
 * Decides what to ask next, and builds the topology from the answers. It does no I/O.
 *
 * <p>Switches are scanned one after another, breadth first, and what an answer leads to is asked before the scan goes
 * on. So by the time that a switch is scanned, its links toward the origin are known and need no second probe.
 */
final class Explorer {
    private final TopologyBuilder builder = Topology.builder();
    private final Problems problems;
    private final Queue<Query<?>> followUps = new ArrayDeque<>();
    private final LinkProber prober;
    private final Queue<Port> toProbe = new ArrayDeque<>();
    private final Queue<Port> toScan = new ArrayDeque<>();
    private final boolean everyPortInfo;

    Explorer(DiscoveryOptions options, List<Integer> otherPlanes) {
        everyPortInfo = options.everyPortInfo();
        problems = new Problems(options.stopOnChange() ? this::stopIfGone : (failure, port, behind) -> {});
        otherPlanes.forEach(problems::otherPlane);
        prober = new LinkProber(builder, problems, followUps::add, this::reached, options.crossCheck());
        followUps.add(new Query<>(NodeInfo.TYPE, 0, DirectedRoute.LOCAL, prober::startAt, failure -> {
            throw failure;
        }));
    }

    /** Null if there is nothing to ask until more answers come. */
    @Nullable
    Query<?> next() {
        while (followUps.isEmpty()) {
            if (!toProbe.isEmpty()) {
                prober.probe(toProbe.remove());
            } else if (!toScan.isEmpty()) {
                scan(toScan.remove());
            } else {
                return null;
            }
        }
        return followUps.remove();
    }

    int nodeCount() {
        return prober.nodeCount();
    }

    Discovered finish(int requests, int lostTries) {
        return new Discovered(builder.buildFromOrigin(), problems.list(), requests, lostTries);
    }

    /** A node that has gone silent, or a link that has gone down, was not so when the walk came by. */
    private void stopIfGone(MadException timeout, Port port, boolean behind) {
        Consumer<MadException> stop = silence -> {
            throw timeout;
        };
        Consumer<PortInfo> requireLink = info -> {
            if (info.physicalState() != PhysicalState.LINK_UP) {
                throw timeout;
            }
        };
        followUps.add(
                behind
                        ? new Query<>(PortInfo.TYPE, port.number(), LinkProber.routeTo(port), requireLink, stop)
                        : new Query<>(NodeInfo.TYPE, 0, LinkProber.routeTo(port), info -> {}, stop));
    }

    /** An end port was reached for the first time. */
    private void reached(Port port, boolean newNode) {
        Node node = port.node();
        if (newNode) {
            ask(port, NodeDescription.TYPE, 0, description -> builder.describe(node, description));
        }
        if (!node.isSwitch()) {
            ask(port, PortInfo.TYPE, port.number(), info -> {
                address(port, info);
                linkState(port, info);
            });
            return;
        }
        ask(port, SwitchInfo.TYPE, 0, info -> builder.switchInfo(node, info));
        // The other ports wait for port 0, whose capability masks say how to read their speeds.
        followUps.add(new Query<>(
                PortInfo.TYPE,
                0,
                LinkProber.routeTo(port),
                info -> {
                    address(port, info);
                    toScan.addAll(node.ports());
                },
                failure -> {
                    problems.failed(failure, port);
                    toScan.addAll(node.ports());
                }));
    }

    private void address(Port port, PortInfo info) {
        builder.info(port, withoutKey(info)).lid(port, info.get(PortInfo.LID), info.get(PortInfo.LMC));
    }

    /** Blanks the M_Key, since a topology is shown on pages and saved in files. */
    private static PortInfo withoutKey(PortInfo info) {
        return info.get(PortInfo.M_KEY) == 0 ? info : info.with(PortInfo.M_KEY, 0);
    }

    private void scan(Port port) {
        Port peer = port.peer().orElse(null);
        if (!everyPortInfo && peer != null && holdsForBothEnds(peer.speed())) {
            builder.rate(port, peer.width(), peer.speed());
        } else {
            ask(port, PortInfo.TYPE, port.number(), info -> linkState(port, info));
        }
    }

    /** Whether one end's speed holds for the link. QDR does not, since the other end may know it to be FDR10. */
    private static boolean holdsForBothEnds(LinkSpeed speed) {
        return speed != LinkSpeed.UNKNOWN && speed != LinkSpeed.QDR && speed != LinkSpeed.FDR10;
    }

    private void linkState(Port port, PortInfo info) {
        builder.info(port, withoutKey(info));
        LinkSpeed speed = port.endPort()
                .info()
                .map(masks -> LinkSpeed.active(info, masks))
                .orElse(LinkSpeed.UNKNOWN);
        builder.rate(port, LinkWidth.active(info), speed);
        if (info.physicalState() != PhysicalState.LINK_UP) {
            return;
        }
        if (speed == LinkSpeed.QDR && MlnxExtPortInfo.isKnownTo(port.node().info())) {
            askWhetherFdr10(port);
        }
        if (LinkProber.canProbeFrom(port)) {
            toProbe.add(port);
        }
    }

    private void askWhetherFdr10(Port port) {
        followUps.add(new Query<>(
                MlnxExtPortInfo.TYPE,
                port.number(),
                LinkProber.routeTo(port),
                vendor -> builder.vendorInfo(port, vendor)
                        .rate(port, port.width(), port.speed().refinedBy(vendor)),
                failure -> {
                    // Firmware that refuses the attribute has no FDR10.
                    if (failure.reason() != MadException.Reason.STATUS) {
                        problems.failed(failure, port);
                    }
                }));
    }

    private <A extends Attribute<A>> void ask(
            Port port, AttributeType<A> attribute, int modifier, Consumer<A> answered) {
        followUps.add(new Query<>(
                attribute, modifier, LinkProber.routeTo(port), answered, failure -> problems.failed(failure, port)));
    }
}
