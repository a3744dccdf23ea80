package org.madrigal.rmpp.internal;

import java.util.stream.Stream;
import org.madrigal.api.internal.protocol.Segmentation;

/** RMPP with limits that a few packets reach, and a view of what it holds. */
public final class SmallRmpp {
    private final Budget budget = new Budget(new Limits(1, 6, 1));

    public Segmentation service() {
        return new Rmpp(budget);
    }

    public boolean holdsNothing() {
        return Stream.of(budget.transfers, budget.memory, budget.opening, budget.finished)
                .allMatch(pool -> pool.used() == 0);
    }
}
