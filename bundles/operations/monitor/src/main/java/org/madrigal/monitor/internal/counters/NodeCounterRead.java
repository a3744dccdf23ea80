package org.madrigal.monitor.internal.counters;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;

/**
 * Reads the linked ports of one performance agent, by one request each if it has 64-bit error counters or no 64-bit
 * counters at all, and else by two: the one for errors is spared where a switch's sum over all ports shows none.
 * Requests go one at a time, since firmware answers no faster for being asked more.
 */
public final class NodeCounterRead implements RequestSequence {
    private final Port endPort;
    private final PmaState agent;
    private final InstantSource clock;
    private final List<Port> ports;
    private final List<Result> results;
    private final boolean wasAnswering;

    private int index;
    private boolean lastTimedOut;
    private boolean askedForSum;
    private @Nullable PortCounters errorless;
    private @Nullable PortCounters basic;

    public record Result(Port port, Reading reading) {}

    public NodeCounterRead(Port endPort, PmaState agent, InstantSource clock) {
        this.endPort = endPort;
        this.agent = agent;

        this.clock = clock;
        ports = Ports.ofEndPort(endPort).stream().filter(Port::isLinked).toList();
        results = new ArrayList<>(ports.size());
        wasAnswering = agent.failure == null;
    }

    public Port endPort() {
        return endPort;
    }

    public PmaState agent() {
        return agent;
    }

    /** Adds the readings to the totals, and gives the clearings that are due for them. */
    public List<CounterClear> enterIn(CounterTotals counterTotals, boolean clear) {
        PmCapabilities can = agent.capabilities;
        List<CounterClear> clearings = new ArrayList<>();
        for (Result result : results) {
            PortTotals before = counterTotals.get(result.port());
            if (before != null && before.fellTo(result.reading())) {
                // The node may have restarted with other firmware.
                agent.capabilities = null;
            }
            counterTotals.add(result.port(), result.reading());
            if (clear && can != null) {
                CounterClear.ifDue(result, can).ifPresent(clearings::add);
            }
        }
        return clearings;
    }

    public List<Result> results() {
        return results;
    }

    /** Drops the readings, which are another node's. */
    public void discard() {
        results.clear();
        agent.capabilities = null;
    }

    public boolean fellSilent() {
        return wasAnswering && agent.failure != null;
    }

    @Override
    public @Nullable Step<?> next() {
        if (index >= ports.size()) {
            return null;
        }
        PmCapabilities can = agent.capabilities;
        if (can == null) {
            return new Step<>(Probe.pmaOf(endPort), info -> agent.capabilities = PmCapabilities.of(info), this::giveUp);
        }
        if (!askedForSum && sumMaySpareRequests(can)) {
            askedForSum = true;
            return new Step<>(
                    Request.get(PortCounters.ofPort(Counter.ALL_PORTS)).to(endPort.lid()),
                    sum -> gotSum(can, sum),
                    this::goOnWithoutSum);
        }
        int number = ports.get(index).number();
        if (basic == null && !(can.extended() && can.extendedErrors())) {
            return new Step<>(
                    Request.get(PortCounters.ofPort(number)).to(endPort.lid()),
                    counters -> gotBasic(can, counters),
                    this::skipPort);
        }
        return new Step<>(
                Request.get(PortCountersExtended.ofPort(number)).to(endPort.lid()),
                counters -> finishPort(can, counters),
                this::skipPort);
    }

    private boolean sumMaySpareRequests(PmCapabilities can) {
        return can.allPortSelect() && can.extended() && !can.extendedErrors() && ports.size() > 2;
    }

    /** Only a sum of zero is believed, as in ibqueryerrors: agents differ in where other sums saturate. */
    private void gotSum(PmCapabilities can, PortCounters sum) {
        boolean noErrors = Reading.COUNTERS.stream()
                .filter(counter -> can.keepsBasic(counter) && !counter.isTraffic())
                .allMatch(counter -> sum.get(counter.basicField().orElseThrow()) == 0);
        errorless = noErrors ? sum : null;
        basic = errorless;
    }

    private void goOnWithoutSum(MadException failure) {
        if (failure.reason() == MadException.Reason.TIMED_OUT) {
            giveUp(failure);
        }
    }

    private void gotBasic(PmCapabilities can, PortCounters counters) {
        basic = counters;
        if (!can.extended()) {
            finishPort(can, null);
        }
    }

    private void finishPort(PmCapabilities can, @Nullable PortCountersExtended extended) {
        results.add(new Result(ports.get(index++), Reading.of(clock.instant(), can, basic, extended)));
        basic = errorless;
        lastTimedOut = false;
        agent.failure = null;
    }

    /** A node that has just answered is allowed one loss. A dead one costs one request, whatever its ports. */
    private void skipPort(MadException failure) {
        boolean timedOut = failure.reason() == MadException.Reason.TIMED_OUT;
        basic = errorless;
        index++;
        if (index == ports.size() || (timedOut && (lastTimedOut || results.isEmpty()))) {
            giveUp(failure);
        }
        lastTimedOut = timedOut;
    }

    private void giveUp(MadException failure) {
        index = ports.size();
        if (results.isEmpty()) {
            agent.failure = failure;
            agent.capabilities = null;
        }
    }
}
