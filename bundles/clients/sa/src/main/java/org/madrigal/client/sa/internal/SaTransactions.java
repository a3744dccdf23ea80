package org.madrigal.client.sa.internal;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Header;

/** Starts transactions, with the configured keys and the known location of each port's SA. */
final class SaTransactions {
    private final EventLoop loop;
    private final Executor workers;
    private final Consumer<PortId> onReturn;
    private final Map<PortId, SaLocation> known = new ConcurrentHashMap<>();
    private volatile long saKey;
    private volatile long mKey;

    /** @param onReturn told of a port whose SA is back, and may have lost the port's records */
    SaTransactions(EventLoop loop, Executor workers, Consumer<PortId> onReturn) {
        this.loop = loop;
        this.workers = workers;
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
        SaLocation sa = known.computeIfAbsent(PortId.of(port), id -> new SaLocation(loop, () -> onReturn.accept(id)));
        Request<T> keyed = request.mad().get(Header.SA_KEY) == 0 ? request.key(saKey) : request;
        return new SaTransaction<>(port, local, keyed, sa, loop, workers, mKey).start();
    }

    /** Returns to the SA address that the port's driver reports. */
    void reset(PortId port) {
        Optional.ofNullable(known.get(port)).ifPresent(SaLocation::reset);
    }

    void forget(String uri) {
        known.keySet().removeIf(id -> id.uri().equals(uri));
    }
}
