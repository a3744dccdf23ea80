package org.madrigal.redirect.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.api.agent.Serves;
import org.osgi.framework.Constants;

/**
 * What the versions of one handler or agent share: their queue pairs and their gates. A queue pair closes with the gate
 * that opened it, so no gate is withdrawn before the whole station closes. Guarded by the lock of {@link Serving}.
 */
final class Station {
    private final Serving.Host host;
    private final About about;
    private final QueuePairs queuePairs;
    private final Map<Gate.Shape, Gate> gates = new HashMap<>();
    private final List<Runnable> withdrawals = new ArrayList<>();
    private Object vacancy = new Object();
    private Runnable cancelTimer = () -> {};

    Station(Serving.Host host, About about) {
        this.host = host;
        this.about = about;
        queuePairs = new QueuePairs(about.name());
    }

    /** Gives what lets the tenant leave. */
    Runnable admit(Gate.Shape shape, Gate.Tenant tenant) {
        endVacancy();
        queuePairs.setClosing(false);
        Gate gate = gates.computeIfAbsent(shape, this::publish);
        gate.add(tenant);
        return () -> gate.remove(tenant);
    }

    boolean isVacant() {
        return gates.values().stream().allMatch(Gate::isVacant);
    }

    /** Changes when a tenant comes, which tells a timer that fired just then that it is too late. */
    Object vacancy() {
        return vacancy;
    }

    void setTimer(Runnable cancel) {
        cancelTimer = cancel;
    }

    void giveNotice() {
        queuePairs.setClosing(true);
    }

    void close() {
        endVacancy();
        withdrawals.forEach(Runnable::run);
    }

    private void endVacancy() {
        cancelTimer.run();
        vacancy = new Object();
    }

    private Gate publish(Gate.Shape shape) {
        var gate = new Gate(shape, queuePairs);
        String name = "Redirect for " + about.name() + (gates.isEmpty() ? "" : " (" + (gates.size() + 1) + ")");
        withdrawals.add(host.publishGate(
                gate,
                Map.of(
                        Serves.NAME, name,
                        Serves.PORTS, about.ports(),
                        Serves.NON_BLOCKING, shape.nonBlocking(),
                        Constants.SERVICE_RANKING, shape.agentRanking())));
        return gate;
    }
}
