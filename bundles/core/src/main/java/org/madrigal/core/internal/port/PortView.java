package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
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
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.whiteboard.Owner;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;

/** A port as one owner sees it. This is where callers' threads end: all that they ask for becomes a task on the loop. */
final class PortView implements MadPort {
    final ManagedPort managed;
    final Owner owner;

    /** Null for the published port, whichever opening of the device that is. */
    private final @Nullable Port fixed;

    private final boolean onLoop;

    PortView(ManagedPort managed, @Nullable Port fixed, Owner owner, boolean onLoop) {
        this.managed = managed;
        this.fixed = fixed;
        this.owner = owner;
        this.onLoop = onLoop;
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
        return Optional.ofNullable(port()).map(Port::local);
    }

    @Override
    public <T> CompletableFuture<T> send(Request<T> request) {
        if (!Transaction.isTracked(request)) {
            return CompletableFuture.failedFuture(
                    refusal(request, "it awaits no response, so post it through a MadClient"));
        }
        MadException refusal = admit(request);
        if (refusal != null) {
            return CompletableFuture.failedFuture(refusal);
        }
        var response = new Response<>(request);
        managed.loop.execute(response.transaction::start);
        return response;
    }

    @Override
    public MadPort nonBlocking() {
        return new PortView(managed, fixed, owner, true);
    }

    @Override
    public MadClient register(QpType type, Consumer<Completion> completions) {
        Client client = managed.clients.register(number -> new Client(this, number, type, completions));
        client.closeWithOwner();
        return client;
    }

    @Override
    public CompletableFuture<QueuePair> openQueuePair() {
        var opened = new CompletableFuture<QueuePair>();
        managed.loop.execute(() -> {
            try {
                QueuePair queuePair = FurtherQueuePair.open(this);
                callBack(() -> {
                    if (!opened.complete(queuePair)) {
                        queuePair.close();
                    }
                });
            } catch (IOException | RuntimeException e) {
                callBack(() -> opened.completeExceptionally(e));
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
                .map(port -> port.driver.hardware().get(kind))
                .map(kind::cast);
    }

    /** Null while the device is away. */
    @Nullable
    Port port() {
        if (fixed != null) {
            return fixed.device.isOpen() ? fixed : null;
        }
        OpenDevice device = managed.device();
        return device == null ? null : device.published();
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

    /** Runs the owner's code where the owner wants it. */
    void callBack(Runnable code) {
        if (onLoop) {
            managed.loop.execute(code);
        } else {
            owner.completions().execute(() -> Loop.guard(code));
        }
    }

    static MadException refusal(Request<?> request, String why) {
        return new MadException(request, Reason.REFUSED, why, null);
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
            transaction = new Transaction(PortView.this, Clients.NONE, 0, request, this::settle);
        }

        @Override
        public boolean cancel(boolean mayInterrupt) {
            transaction.doom();
            managed.loop.execute(transaction::cancel);
            return super.cancel(mayInterrupt);
        }

        private void settle(Completion ending) {
            try {
                complete(request.decode(ending.requireResponse()));
            } catch (RuntimeException | Error e) {
                completeExceptionally(e);
            }
        }
    }
}
