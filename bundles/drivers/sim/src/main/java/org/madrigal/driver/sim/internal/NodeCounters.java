package org.madrigal.driver.sim.internal;

import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.wire.pm.Counter;

/** The counters that an end port reaches: all of a switch's, or an adapter port's own. */
record NodeCounters(SimPort own) implements CounterHardware {
    @Override
    public int firstPort() {
        return own.number();
    }

    @Override
    public int lastPort() {
        return own.node().isSwitch() ? own.node().portCount() : own.number();
    }

    @Override
    public long read(int port, Counter counter) {
        return own.node().port(port).counters().read(counter);
    }

    @Override
    public void clear(int port, Counter counter) {
        own.node().port(port).counters().set(counter, 0);
    }
}
