package org.madrigal.monitor.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** All that is counted. It is saved as one, so that no growth is counted twice after a crash. */
record Totals(Ledger ledger, Recent errors, Recent flaps) {
    static Totals empty() {
        return new Totals(new Ledger(), new Recent(), new Recent());
    }

    static Totals readFrom(DataInput in) throws IOException {
        return new Totals(Ledger.readFrom(in), Recent.readFrom(in), Recent.readFrom(in));
    }

    void writeTo(DataOutput out) throws IOException {
        ledger.writeTo(out);
        errors.writeTo(out);
        flaps.writeTo(out);
    }
}
