package org.madrigal.driver.sim.internal.device;

import java.util.List;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.api.internal.hardware.TrafficCopies;
import org.madrigal.driver.sim.internal.hardware.Counters;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.wire.pm.Counter;

/** The counters that an end port reaches: all of a switch's, or an adapter port's own. */
record NodeCounters(Simulation sim, SimPort own) implements CounterHardware, TrafficCopies {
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
        synchronized (sim) {
            return own.node().port(port).counters().read(counter);
        }
    }

    @Override
    public long[] read(int port, List<Counter> wanted) {
        long[] values = new long[wanted.size()];
        synchronized (sim) {
            Counters counters = own.node().port(port).counters();
            for (int i = 0; i < values.length; i++) {
                values[i] = counters.read(wanted.get(i));
            }
        }
        return values;
    }

    @Override
    public void clear(int port, Counter counter) {
        synchronized (sim) {
            own.node().port(port).counters().clear(counter);
        }
    }

    @Override
    public long read(int port, Counter counter, String copy) {
        synchronized (sim) {
            return own.node().port(port).counters().readCopy(counter, copy);
        }
    }

    @Override
    public void clear(int port, Counter counter, String copy) {
        synchronized (sim) {
            own.node().port(port).counters().clearCopy(counter, copy);
        }
    }
}
