package org.madrigal.checks.structure.internal;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.checks.structure.internal.shape.Votes;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** A switch that can take in more from below than it can pass up, by more than is meant. */
@Component(configurationPid = "org.madrigal.checks")
@Designate(ocd = Oversubscription.Configuration.class)
public final class Oversubscription implements Check {
    static final String KIND = "oversubscription";

    private final double allowed;

    @ObjectClassDefinition(name = "Madrigal checks", description = "What the structure of a fabric may be")
    public @interface Configuration {
        @AttributeDefinition(
                description =
                        "How many times its uplinks' bandwidth a switch may have below it; 0 for what most of its tier have",
                min = "0",
                max = "1000")
        double oversubscription() default 0;
    }

    @Activate
    public Oversubscription(Configuration configuration) {
        this(configuration.oversubscription());
    }

    Oversubscription(double allowed) {
        this.allowed = allowed;
    }

    @Override
    public Rule rule() {
        return new Rule(
                KIND,
                Finding.Severity.WARNING,
                "Add uplinks. If the fabric is built that way, set its ratio as oversubscription in org.madrigal.checks.cfg.");
    }

    @Override
    public void run(Inspection sweep) {
        Tree.of(sweep)
                .ifPresent(tree -> tree.switches().stream()
                        .filter(Tree::isFullySeen)
                        .map(node -> Bandwidth.of(node, tree))
                        .filter(bandwidth -> bandwidth.up() > 0)
                        .collect(Collectors.groupingBy(bandwidth -> tree.tier(bandwidth.node())))
                        .forEach((tier, switches) -> judge(tier, switches, sweep)));
    }

    private void judge(int tier, List<Bandwidth> switches, Inspection sweep) {
        double usual = Votes.<Double>usual(switches.stream().map(Bandwidth::ratio))
                .orElseThrow()
                .value();
        if (allowed == 0 && usual > 1) {
            sweep.cannotTell(String.format(
                    Locale.ROOT,
                    "tier %d is oversubscribed %.2f:1, which is taken to be meant unless org.madrigal.checks.cfg gives a ratio",
                    tier,
                    usual));
        }
        double limit = allowed > 0 ? allowed : Math.max(1, usual);
        switches.stream()
                .filter(it -> it.ratio() > limit)
                .forEach(it -> sweep.report(
                        it.node(),
                        String.format(
                                Locale.ROOT,
                                "%.2f:1, with %,.0f Gb/s from below and %,.0f Gb/s upward",
                                it.ratio(),
                                it.down(),
                                it.up())));
    }

    /** In Gb/s. */
    private record Bandwidth(Node node, double down, double up) {
        /** Each uplink counts as the fastest, since a slow one is a finding of its own. */
        static Bandwidth of(Node node, Tree tree) {
            List<Port> uplinks = tree.uplinks(node);
            return new Bandwidth(
                    node,
                    tree.downlinks(node).stream().mapToDouble(Bandwidth::gbps).sum(),
                    uplinks.size()
                            * uplinks.stream()
                                    .mapToDouble(Bandwidth::gbps)
                                    .max()
                                    .orElse(0));
        }

        double ratio() {
            return Math.round(100 * down / up) / 100.0;
        }

        private static double gbps(Port link) {
            return link.width().lanes() * link.speed().dataGbps();
        }
    }
}
