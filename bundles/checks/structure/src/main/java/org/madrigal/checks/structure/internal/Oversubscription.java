package org.madrigal.checks.structure.internal;

import java.util.List;
import java.util.Locale;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Port;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** A switch that can take in more from below than it can pass up. */
@Component(configurationPid = "org.madrigal.checks")
@Designate(ocd = Oversubscription.Configuration.class)
public final class Oversubscription implements Check {
    static final String KIND = "oversubscription";

    private static final double ROUNDING = 0.005;

    private final double allowed;

    @ObjectClassDefinition(name = "Madrigal checks", description = "What the structure of a fabric may be")
    public @interface Configuration {
        @AttributeDefinition(
                description = "How many times its uplinks' bandwidth a switch may have below it",
                min = "1",
                max = "1000")
        double oversubscription() default 1;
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
                        .forEach(node -> {
                            List<Port> uplinks = tree.uplinks(node);
                            // A slow uplink is a finding of its own.
                            double up = uplinks.size()
                                    * uplinks.stream()
                                            .mapToDouble(Oversubscription::gbps)
                                            .max()
                                            .orElse(0);
                            double down = tree.downlinks(node).stream()
                                    .mapToDouble(Oversubscription::gbps)
                                    .sum();
                            if (up > 0 && down / up > allowed + ROUNDING) {
                                sweep.report(
                                        node,
                                        String.format(
                                                Locale.ROOT,
                                                "%.2f:1, with %,.0f Gb/s from below and %,.0f Gb/s upward",
                                                down / up,
                                                down,
                                                up));
                            }
                        }));
    }

    private static double gbps(Port link) {
        return link.width().lanes() * link.speed().dataGbps();
    }
}
