package org.madrigal.monitor.internal.counters;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** All that is counted. It is saved as one, so that no growth is counted twice after a crash. */
public record Totals(CounterTotals counterTotals, RecentCounts errors, RecentCounts flaps) {
    public static final int VERSION = 2;

    public static Totals empty() {
        return new Totals(new CounterTotals(), new RecentCounts(), new RecentCounts());
    }

    public static Totals readFrom(DataInput in, int version) throws IOException {
        return new Totals(
                CounterTotals.readFrom(in), RecentCounts.readFrom(in, version), RecentCounts.readFrom(in, version));
    }

    public void writeTo(DataOutput out) throws IOException {
        counterTotals.writeTo(out);
        errors.writeTo(out);
        flaps.writeTo(out);
    }
}
