package org.madrigal.shell.internal.ib;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.madrigal.api.Completion;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Request;
import org.madrigal.wire.MadClass;

/** A port that gives each request the timeout, M_Key and SM of the command line, so that no client need know of them. */
record TunedPort(MadPort port, StockOptions options) implements MadPort {
    @Override
    public <T> CompletableFuture<T> send(Request<T> request) {
        Request<T> timed = options.timeout == null ? request : request.within(options.timeout);
        if (options.subnetManager != null && request.mad().madClass().equals(MadClass.SA)) {
            timed = timed.to(options.subnetManager);
        }
        boolean keyed = options.mKey != 0 && request.mad().madClass().isSmp();
        return port.send(keyed ? timed.key(options.mKey) : timed);
    }

    @Override
    public MadPort nonBlocking() {
        return new TunedPort(port.nonBlocking(), options);
    }

    @Override
    public Map<String, Object> properties() {
        return port.properties();
    }

    @Override
    public String uri() {
        return port.uri();
    }

    @Override
    public Optional<LocalPort> local() {
        return port.local();
    }

    /** A client's sends go as they are. */
    @Override
    public MadClient register(QpType type, Consumer<Completion> completions) {
        return port.register(type, completions);
    }

    @Override
    public CompletableFuture<QueuePair> openQueuePair() {
        return port.openQueuePair();
    }

    @Override
    public <H> Optional<H> hardware(Class<H> kind) {
        return port.hardware(kind);
    }
}
