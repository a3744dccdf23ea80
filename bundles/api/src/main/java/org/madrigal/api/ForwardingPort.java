package org.madrigal.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A port that passes each call on to another. Extend it to change or watch what a client sends, such as to give each
 * request a key or a timeout: unlike an implementation of {@link MadPort}, a subclass outlasts additions to that.
 *
 * <p>Unlike the core's views, it is equal only to itself.
 */
@ConsumerType
public abstract class ForwardingPort implements MadPort {
    private final MadPort port;

    protected ForwardingPort(MadPort port) {
        this.port = port;
    }

    /** One like this around another port, so that {@link #nonBlocking} and {@link #devicePorts} keep the change. */
    protected abstract MadPort around(MadPort other);

    @Override
    public String uri() {
        return port.uri();
    }

    @Override
    public Map<String, Object> properties() {
        return port.properties();
    }

    @Override
    public Optional<LocalPort> local() {
        return port.local();
    }

    @Override
    public <T> CompletableFuture<T> send(Request<T> request) {
        return port.send(request);
    }

    @Override
    public MadPort nonBlocking() {
        return around(port.nonBlocking());
    }

    /** What the client posts does not pass through {@link #send}. */
    @Override
    public MadClient register(QpType type, Consumer<Completion> completions) {
        return port.register(type, completions);
    }

    @Override
    public CompletableFuture<QueuePair> openQueuePair() {
        return port.openQueuePair();
    }

    @Override
    public List<MadPort> devicePorts() {
        return port.devicePorts().stream().map(this::around).toList();
    }

    @Override
    public <H> Optional<H> hardware(Class<H> kind) {
        return port.hardware(kind);
    }

    @Override
    public String toString() {
        return port.toString();
    }
}
