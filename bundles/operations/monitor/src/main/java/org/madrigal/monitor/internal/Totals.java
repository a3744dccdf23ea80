package org.madrigal.monitor.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** All that is counted. It is saved as one, so that no growth is counted twice after a crash. */
record Totals(CounterTotals counterTotals, RecentCounts errors, RecentCounts flaps) {
    static Totals empty() {
        return new Totals(new CounterTotals(), new RecentCounts(), new RecentCounts());
    }

    static Totals readFrom(DataInput in) throws IOException {
        return new Totals(CounterTotals.readFrom(in), RecentCounts.readFrom(in), RecentCounts.readFrom(in));
    }

    void writeTo(DataOutput out) throws IOException {
        counterTotals.writeTo(out);
        errors.writeTo(out);
        flaps.writeTo(out);
    }
}
