package org.madrigal.client.pm.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.madrigal.client.pm.internal.CounterAttribute.BASIC;
import static org.madrigal.client.pm.internal.CounterAttribute.EXTENDED;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.pm.NodeCounters;
import org.madrigal.client.pm.Reading;
import org.madrigal.wire.Address;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Method;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;

/** The counters behind one performance agent. */
record RemoteCounters(MadPort local, Address agent, PmCapabilities capabilities) implements NodeCounters {
    @Override
    public CompletableFuture<List<Integer>> ports() {
        return RequestChain.start(local, this::findPorts);
    }

    @Override
    public CompletableFuture<Map<Counter, Reading>> read(int port) {
        return RequestChain.start(
                local, chain -> selecting(chain, List.of(port)).thenCompose(ports -> widest(chain, ports)));
    }

    private CompletableFuture<Map<Counter, Reading>> widest(RequestChain chain, List<Integer> ports) {
        Map<Counter, Reading> readings = new EnumMap<>(Counter.class);
        CompletableFuture<?> done = completedFuture(readings);
        if (!(capabilities.extended() && capabilities.extendedErrors())) {
            done = get(chain, BASIC, ports)
                    .thenAccept(values -> readings.putAll(BASIC.readings(values, capabilities::keepsBasic)));
        }
        if (capabilities.extended()) {
            done = done.thenCompose(basic -> get(chain, EXTENDED, ports))
                    .thenAccept(values -> readings.putAll(EXTENDED.readings(values, capabilities::keepsExtended)));
        }
        return done.thenApply(all -> Collections.unmodifiableMap(readings));
    }

    @Override
    public CompletableFuture<Void> clear(int port, Set<Counter> counters) {
        int basic = counters.stream()
                .filter(counter ->
                        capabilities.keepsBasic(counter) && !(counter.isTraffic() && capabilities.extended()))
                .mapToInt(Counter::basicSelect)
                .sum();
        int extended = counters.stream()
                .filter(capabilities::keepsExtended)
                .mapToInt(Counter::extendedSelect)
                .sum();
        return RequestChain.start(
                local,
                chain -> set(chain, BASIC, port, basic).thenCompose(done -> set(chain, EXTENDED, port, extended)));
    }

    @Override
    public CompletableFuture<PortCounters> readBasic(List<Integer> ports) {
        return readSum(BASIC, ports);
    }

    @Override
    public CompletableFuture<PortCountersExtended> readExtended(List<Integer> ports) {
        return readSum(EXTENDED, ports);
    }

    @Override
    public CompletableFuture<Void> clearBasic(int port, int selectMask) {
        return RequestChain.start(local, chain -> set(chain, BASIC, port, selectMask));
    }

    @Override
    public CompletableFuture<Void> clearExtended(int port, int selectMask) {
        return RequestChain.start(local, chain -> set(chain, EXTENDED, port, selectMask));
    }

    private <A extends Attribute<A>> CompletableFuture<A> readSum(CounterAttribute<A> attribute, List<Integer> ports) {
        int portSelect = ports.size() == 1 ? ports.get(0) : Counter.ALL_PORTS;
        return RequestChain.start(
                local,
                chain -> selecting(chain, ports)
                        .thenCompose(each -> get(chain, attribute, each))
                        .thenApply(sum -> sum.with(attribute.portSelect(), portSelect)));
    }

    private <A extends Attribute<A>> CompletableFuture<A> get(
            RequestChain chain, CounterAttribute<A> attribute, List<Integer> ports) {
        return chain.sendEach(requests(Method.GET, ports, attribute.ofPort())).thenApply(attribute::sum);
    }

    private <A extends Attribute<A>> CompletableFuture<Void> set(
            RequestChain chain, CounterAttribute<A> attribute, int port, int mask) {
        IntFunction<A> clearing = each -> attribute.clearing().apply(each, mask);
        return selecting(chain, mask == 0 ? List.of() : List.of(port))
                .thenCompose(ports -> chain.sendEach(requests(Method.SET, ports, clearing)))
                .thenRun(() -> {});
    }

    private <A extends Attribute<A>> List<Request<A>> requests(
            Method method, List<Integer> ports, IntFunction<A> forPort) {
        return ports.stream()
                .map(port -> {
                    A value = forPort.apply(port);
                    return Request.of(method, value)
                            .named(value.type() + " of port " + port)
                            .toDefaultPartition(agent);
                })
                .toList();
    }

    /** The PortSelect values that cover these ports. */
    private CompletableFuture<List<Integer>> selecting(RequestChain chain, List<Integer> ports) {
        if (!ports.contains(Counter.ALL_PORTS)) {
            return completedFuture(ports);
        }
        return capabilities.allPortSelect() ? completedFuture(List.of(Counter.ALL_PORTS)) : findPorts(chain);
    }

    private CompletableFuture<List<Integer>> findPorts(RequestChain chain) {
        return chain.send(Request.get(NodeInfo.TYPE).to(agent.lid())).thenCompose(node -> {
            CompletableFuture<Boolean> hasPort0 = node.nodeType() == NodeType.SWITCH
                    ? chain.send(Request.get(SwitchInfo.TYPE).to(agent.lid())).thenApply(SwitchInfo::hasEnhancedPort0)
                    : completedFuture(false);
            return hasPort0.thenApply(zero -> IntStream.rangeClosed(zero ? 0 : 1, node.get(NodeInfo.NUM_PORTS))
                    .boxed()
                    .toList());
        });
    }
}
