package org.madrigal.client.sa.internal;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.Report;

/**
 * Answers the SA's reports and passes them on. Linux gives a port's reports to one program alone, so they are claimed
 * only on ports where somebody has subscribed.
 */
final class ReportAgent implements MadAgent {
    /** The service registry. */
    interface Publisher {
        /** Returns a task that withdraws the agent. */
        Runnable publish(MadAgent agent, Map<String, Object> properties);
    }

    private final EventLoop loop;
    private final Executor workers;
    private final Publisher publisher;
    private final Map<PortId, DuplicateReports> subscribers = new ConcurrentHashMap<>();
    private final Map<ReportListener, ReportQueue> listeners = new ConcurrentHashMap<>();
    private final Map<ReportQueue, Scope> ofOneSubscription = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Runnable>> claims = new ConcurrentHashMap<>();

    private record Scope(PortId port, InformInfo subscription) {}

    ReportAgent(EventLoop loop, Executor workers, Publisher publisher) {
        this.loop = loop;
        this.workers = workers;
        this.publisher = publisher;
    }

    @Override
    public Routes routes() {
        return Routes.of(MadClass.SA).on(Method.REPORT, Report.TYPE.id(), this::receive);
    }

    void add(ReportListener listener) {
        listeners.put(listener, new ReportQueue(listener, workers));
    }

    void remove(ReportListener listener) {
        Optional.ofNullable(listeners.remove(listener)).ifPresent(ReportQueue::close);
    }

    /** Gives a listener the reports of one subscription, until the returned task is run. */
    Runnable listen(MadPort port, InformInfo subscription, ReportListener listener) {
        var queue = new ReportQueue(listener, workers);
        ofOneSubscription.put(queue, new Scope(PortId.of(port), subscription));
        return () -> {
            ofOneSubscription.remove(queue);
            queue.close();
        };
    }

    /** Starts accepting the reports of a subscription. Returns a task to run when the subscription has ended. */
    Runnable expect(MadPort port, InformInfo subscription) {
        var claim = new CompletableFuture<Runnable>();
        if (claims.putIfAbsent(port.uri(), claim) == null) {
            String filter = port.uriFilter();
            try {
                claim.complete(publisher.publish(this, Map.of(Serves.NAME, "sa-reports", Serves.PORTS, filter)));
            } catch (RuntimeException e) {
                claims.remove(port.uri(), claim);
                claim.complete(() -> {});
                throw e;
            }
        }
        DuplicateReports duplicates = subscribers.computeIfAbsent(PortId.of(port), any -> new DuplicateReports(loop));
        duplicates.subscribed(subscription);
        return () -> duplicates.unsubscribed(subscription);
    }

    void managerChanged(PortId port) {
        Optional.ofNullable(subscribers.get(port)).ifPresent(DuplicateReports::forgetTransactions);
    }

    void missed(MadPort port) {
        queues(port, subscription -> true).forEach(queue -> queue.missed(port));
    }

    void forget(String uri) {
        subscribers.keySet().removeIf(port -> port.uri().equals(uri));
        Optional.ofNullable(claims.remove(uri)).ifPresent(claim -> claim.join().run());
    }

    void close() {
        claims.keySet().forEach(this::forget);
        listeners.keySet().forEach(this::remove);
    }

    private void receive(Exchange exchange) {
        DuplicateReports duplicates = subscribers.get(PortId.of(exchange.port()));
        if (duplicates == null) {
            exchange.decline();
            return;
        }
        Report report = exchange.argument(Report.TYPE);
        exchange.reply(report);
        if (duplicates.isNew(exchange.received(), report)) {
            queues(exchange.port(), subscription -> subscription.covers(report))
                    .forEach(queue -> queue.report(exchange.port(), report));
        }
    }

    private Stream<ReportQueue> queues(MadPort port, Predicate<InformInfo> concerned) {
        PortId id = PortId.of(port);
        Stream<ReportQueue> own = ofOneSubscription.entrySet().stream()
                .filter(it -> it.getValue().port().equals(id)
                        && concerned.test(it.getValue().subscription()))
                .map(Map.Entry::getKey);
        return Stream.concat(listeners.values().stream(), own);
    }
}
