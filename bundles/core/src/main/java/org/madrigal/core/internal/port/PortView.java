package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Completion;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadException;
import org.madrigal.api.MadException.Reason;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Request;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.send.Clients;
import org.madrigal.core.internal.send.Transaction;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;

/** A port as one owner sees it. This is where callers' threads end: all that they ask for becomes a task on the loop. */
final class PortView implements MadPort {
    private final ManagedPort managed;
    private final Owner owner;
    private final Executor callbacks;

    /** Null for the published port, whichever opening of the device that is. */
    private final @Nullable DevicePort fixed;

    /** With {@code onLoop}, the owner's code is called on the event loop and not on the owner's thread. */
    PortView(ManagedPort managed, @Nullable DevicePort fixed, Owner owner, boolean onLoop) {
        this.managed = managed;
        this.fixed = fixed;
        this.owner = owner;
        Loop loop = managed.loop();
        callbacks = onLoop ? loop : code -> owner.completions().execute(() -> loop.guard(code));
    }

    @Override
    public Map<String, Object> properties() {
        return fixed != null ? fixed.properties() : managed.properties();
    }

    @Override
    public String uri() {
        return managed.uri();
    }

    @Override
    public Optional<LocalPort> local() {
        return Optional.ofNullable(port()).map(DevicePort::local);
    }

    @Override
    public <T> CompletableFuture<T> send(Request<T> request) {
        if (!Transaction.isTracked(request) && !request.isOneWay()) {
            return CompletableFuture.failedFuture(
                    refusal(request, "it awaits no response, so make it oneWay() or post it through a MadClient"));
        }
        MadException refusal = admit(request);
        if (refusal != null) {
            return CompletableFuture.failedFuture(refusal);
        }
        var response = new Response<>(request);
        start(response.transaction);
        return response;
    }

    @Override
    public MadPort nonBlocking() {
        return new PortView(managed, fixed, owner, true);
    }

    @Override
    public MadClient register(QpType type, Consumer<Completion> completions) {
        Client client = managed.clients().register(number -> new Client(managed, this, number, type, completions));
        client.closeWithOwner();
        return client;
    }

    @Override
    public CompletableFuture<QueuePair> openQueuePair() {
        var opened = new CompletableFuture<QueuePair>();
        managed.loop().execute(() -> {
            try {
                QueuePair queuePair = openOnLoop();
                callbacks.execute(() -> {
                    if (!opened.complete(queuePair)) {
                        queuePair.close();
                    }
                });
            } catch (Throwable e) {
                callbacks.execute(() -> opened.completeExceptionally(e));
            }
        });
        return opened;
    }

    @Override
    public List<MadPort> devicePorts() {
        return managed.views(owner);
    }

    @Override
    public <H> Optional<H> hardware(Class<H> kind) {
        return Optional.ofNullable(port())
                .map(port -> port.driver().hardware().get(kind))
                .map(kind::cast);
    }

    Owner owner() {
        return owner;
    }

    /** Runs the owner's code where the owner wants it. */
    Executor callbacks() {
        return callbacks;
    }

    /** Null while the device is away. */
    @Nullable
    DevicePort port() {
        return portOf(managed.device());
    }

    /** Counts a send against its owner's limit, or says why it is refused. */
    @Nullable
    MadException admit(Request<?> request) {
        String fault = fault(request);
        if (fault != null) {
            return refusal(request, fault);
        }
        if (owner.isClosed()) {
            return new MadException(request, Reason.CANCELLED, owner + " has stopped", null);
        }
        if (port() == null && !managed.isOpening()) {
            return new MadException(request, Reason.PORT_DOWN, managed.whyDown(), null);
        }
        int limit = managed.settings().backlog();
        return owner.admit(limit) ? null : refusal(request, owner + " already has " + limit + " sends outstanding");
    }

    /** Starts a transaction whose request has been admitted. */
    void start(Transaction transaction) {
        managed.loop().execute(() -> startOnLoop(transaction));
    }

    static MadException refusal(Request<?> request, String why) {
        return new MadException(request, Reason.REFUSED, why, null);
    }

    private @Nullable DevicePort portOf(@Nullable OpenDevice device) {
        if (device == null) {
            return null;
        }
        if (fixed == null) {
            return device.published();
        }
        return device.has(fixed) ? fixed : null;
    }

    private void startOnLoop(Transaction transaction) {
        if (transaction.isDone()) {
            return;
        }
        OpenDevice device = managed.device();
        DevicePort port = portOf(device);
        Request<?> request = transaction.request();
        Qp qp = port == null ? null : sourceOf(request, port);
        if (owner.isClosed()) {
            transaction.ownerStopped();
        } else if (device == null || port == null) {
            transaction.flush(managed.whyDown());
        } else if (qp != null) {
            device.transactions().start(transaction, qp);
        } else if (request.source().isPresent()) {
            transaction.fail("its queue pair is closed, or is another port's", null);
        } else {
            transaction.fail("port " + uri() + " has no QP" + defaultQp(request), null);
        }
    }

    private QueuePair openOnLoop() throws IOException {
        OpenDevice device = managed.device();
        DevicePort port = portOf(device);
        if (device == null || port == null) {
            throw new IOException(managed.whyDown());
        }
        return FurtherQueuePair.open(device, port, owner, managed.grace());
    }

    private static @Nullable Qp sourceOf(Request<?> request, DevicePort port) {
        if (request.source().isEmpty()) {
            return port.queuePair(defaultQp(request));
        }
        return request.source().get() instanceof FurtherQueuePair further ? further.on(port) : null;
    }

    private static int defaultQp(Request<?> request) {
        return request.mad().madClass().isSmp() ? 0 : 1;
    }

    private static @Nullable String fault(Request<?> request) {
        Address destination = request.destination().orElse(null);
        if (destination == null) {
            return "it has no destination";
        }
        boolean smp = request.mad().madClass().isSmp();
        if (smp != (destination.qp() == 0) || (smp && request.source().isPresent())) {
            return smp ? "an SMP travels on QP0 alone" : "QP0 takes only SMPs";
        }
        if (destination.lid().equals(Lid.UNASSIGNED) && destination.grh() == null) {
            return "LID 0 is what a port has before a subnet manager has run, and reaches nobody";
        }
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortView view && managed.equals(view.managed) && Objects.equals(fixed, view.fixed);
    }

    @Override
    public int hashCode() {
        return 31 * managed.hashCode() + Objects.hashCode(fixed);
    }

    @Override
    public String toString() {
        return uri();
    }

    private final class Response<T> extends CompletableFuture<T> {
        private final Request<T> request;
        private final Transaction transaction;

        Response(Request<T> request) {
            this.request = request;
            transaction = new Transaction(owner, callbacks, Clients.NONE, 0, request, this::settle);
        }

        @Override
        public boolean cancel(boolean mayInterrupt) {
            transaction.keepOffTheWire();
            managed.loop().execute(transaction::cancel);
            return super.cancel(mayInterrupt);
        }

        @SuppressWarnings("unchecked") // Only a Request<Boolean> is one-way.
        private T sentOneWay() {
            return (T) (Object) true;
        }

        private void settle(Completion completion) {
            try {
                boolean sent = request.isOneWay() && completion.failure().isEmpty();
                complete(sent ? sentOneWay() : request.decode(completion.requireResponse()));
            } catch (RuntimeException | Error e) {
                completeExceptionally(e);
            }
        }
    }
}
