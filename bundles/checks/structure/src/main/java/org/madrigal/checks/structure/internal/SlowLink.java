package org.madrigal.checks.structure.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.checks.structure.internal.shape.Votes;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Port;
import org.madrigal.topology.internal.structure.LinkAbilities;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.osgi.service.component.annotations.Component;

/** A link that carries less than those beside it between the same models. It needs no port's abilities, so it works on a dump. */
@Component
public final class SlowLink implements Check {
    private record Rate(LinkWidth width, LinkSpeed speed) {
        static Rate of(Port link) {
            return new Rate(link.width(), link.speed());
        }

        double gbps() {
            return width.lanes() * speed.dataGbps();
        }

        @Override
        public String toString() {
            return width + " " + speed;
        }
    }

    @Override
    public Rule rule() {
        return new Rule(
                "slow-link",
                Finding.Severity.WARNING,
                "Reseat or replace the cable, and see what both ports have enabled. If it is meant to be slower, use fabric:accept.");
    }

    @Override
    public void run(Inspection sweep) {

        sweep.holdsUntilDiscovery();
        sweep.judgesOnly(port -> !port.isLinked() || LinkAbilities.of(port).isPresent());
        sweep.topology().nodes(NodeType.SWITCH).stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> LinkAbilities.of(port).isPresent()
                        && Rate.of(port).gbps() > 0
                        && !Tree.across(port).isAggregationNode())
                .collect(Collectors.groupingBy(SlowLink::models))
                .values()
                .forEach(like -> judge(like, sweep));
    }

    private static void judge(List<Port> like, Inspection sweep) {
        Optional<Rate> everywhere = usual(like);
        like.stream()
                .collect(Collectors.groupingBy(Port::node))
                .values()
                .forEach(neighbours -> usual(neighbours)
                        .or(() -> everywhere)
                        .ifPresent(usual -> neighbours.stream()
                                .filter(link -> Rate.of(link).gbps() < usual.gbps() && isAtItsBest(link))
                                .forEach(link -> sweep.reportLink(
                                        link, Rate.of(link) + ", where its neighbours run at " + usual))));
    }

    /** Both ends of a loopback cable are one link. */
    private static Optional<Rate> usual(List<Port> links) {
        Stream<Port> cables = links.stream()
                .filter(link -> link.peer()
                        .filter(peer -> peer.node() == link.node() && peer.number() < link.number())
                        .isEmpty());
        return Votes.usual(cables.map(Rate::of), Comparator.comparingDouble(Rate::gbps))
                .filter(most -> most.count() > 1)
                .map(Votes.Usual::value);
    }

    /** Any other is a finding of low-width or low-speed. */
    private static boolean isAtItsBest(Port link) {
        return LinkAbilities.of(link)
                .filter(ends -> ends.isTooNarrow() || ends.isTooSlow())
                .isEmpty();
    }

    private static List<?> models(Port link) {
        return List.of(
                link.node().info().get(NodeInfo.DEVICE_ID),
                Tree.across(link).type(),
                Tree.across(link).info().get(NodeInfo.DEVICE_ID));
    }
}
