package org.madrigal.client.pm;

import java.math.BigInteger;
import org.madrigal.wire.pm.Counter;

/**
 * A counter's value.
 *
 * @param value unsigned, in the unit of the wire
 * @param saturated whether the counter has stopped at its maximum, so that the value is only a lower bound
 */
public record Reading(Counter counter, long value, boolean saturated) {
    /** In bytes for a data counter, which counts words of four. Otherwise the value. */
    public BigInteger amount() {
        return new BigInteger(Long.toUnsignedString(value)).shiftLeft(counter.countsWords() ? 2 : 0);
    }
}
