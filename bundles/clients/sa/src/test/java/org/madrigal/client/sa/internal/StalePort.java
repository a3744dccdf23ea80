package org.madrigal.client.sa.internal;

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

/** A port whose driver never notices a change. */
record StalePort(MadPort port, Optional<LocalPort> local) implements MadPort {
    StalePort(MadPort port) {
        this(port, port.local());
    }

    @Override
    public String uri() {
        return port.uri();
    }

    @Override
    public Map<String, Object> properties() {
        return port.properties();
    }

    @Override
    public <T> CompletableFuture<T> send(Request<T> request) {
        return port.send(request);
    }

    @Override
    public MadPort nonBlocking() {
        return new StalePort(port.nonBlocking(), local);
    }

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
