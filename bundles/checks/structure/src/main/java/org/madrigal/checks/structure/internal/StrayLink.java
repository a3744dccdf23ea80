package org.madrigal.checks.structure.internal;

import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.osgi.service.component.annotations.Component;

/** A cable within a tier of a tree, or past one. */
@Component
public final class StrayLink implements Check {

    @Override
    public Rule rule() {
        return new Rule(
                "stray-link",
                Finding.Severity.WARNING,
                "Move the cable to a switch of the next tier. In a tree, such a link can cause credit loops and makes ftree routing give up.");
    }

    @Override
    public void run(Inspection sweep) {

        Tree.of(sweep)
                .ifPresent(tree -> tree.strayLinks()
                        .filter(link -> Tree.isReached(link.node()) || Tree.isReached(Tree.across(link)))
                        .forEach(link -> {
                            int near = tree.tier(link.node());
                            int far = tree.tier(Tree.across(link));
                            sweep.reportLink(
                                    link,
                                    near == far
                                            ? "a link within tier " + near
                                            : "a link from tier " + Math.min(near, far) + " to tier "
                                                    + Math.max(near, far));
                        }));
    }
}
