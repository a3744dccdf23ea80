package org.madrigal.client.sa.internal;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Header;
import org.madrigal.wire.smp.NodeInfo;

/** Starts calls, with the configured keys and what is known of each port's SA. */
final class Calls {
    private final Clock clock;
    private final Consumer<Predicate<MadPort>> onReturn;
    private final Map<PortId, Whereabouts> known = new ConcurrentHashMap<>();
    private volatile long saKey;
    private volatile long mKey;

    /** Callers may wrap a port, so this and not the object says which it is. */
    private record PortId(String uri, Guid guid) {
        static PortId of(MadPort port, LocalPort local) {
            return new PortId(port.uri(), local.node().get(NodeInfo.PORT_GUID));
        }

        boolean identifies(MadPort port) {
            return port.local().filter(local -> equals(of(port, local))).isPresent();
        }
    }

    /** @param onReturn told of the port whose SA may have forgotten it */
    Calls(Clock clock, Consumer<Predicate<MadPort>> onReturn) {
        this.clock = clock;
        this.onReturn = onReturn;
    }

    void useKeys(long forSa, long forLocalPort) {
        saKey = forSa;
        mKey = forLocalPort;
    }

    <T> CompletableFuture<T> send(MadPort port, Request<T> request) {
        LocalPort local = port.local().orElse(null);
        if (local == null) {
            return CompletableFuture.failedFuture(
                    new MadException(request, MadException.Reason.PORT_DOWN, port.uri() + " is not open", null));
        }
        Whereabouts sa = known.computeIfAbsent(
                PortId.of(port, local), id -> new Whereabouts(clock, () -> onReturn.accept(id::identifies)));
        Request<T> keyed = request.mad().get(Header.SA_KEY) == 0 ? request.key(saKey) : request;
        return new Call<>(port, local, keyed, sa, clock, mKey).start();
    }

    /** Goes by the driver's word again. */
    void reset(MadPort port) {
        port.local().map(local -> known.get(PortId.of(port, local))).ifPresent(Whereabouts::reset);
    }

    void forget(String uri) {
        known.keySet().removeIf(id -> id.uri().equals(uri));
    }
}
