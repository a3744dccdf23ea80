package org.madrigal.core.internal.send;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.wire.Address;

/** Where a request is going just now: to its own destination, or to where redirects have led it. */
final class RedirectState {
    private final Redirectors redirectors;
    private final DevicePort port;
    private final Request<?> request;
    private List<Address> chain;

    /** Hears what became of a redirect. One that is neither followed nor a failure is the request's answer. */
    interface Verdict {
        void reached(boolean followed, @Nullable Throwable failure);
    }

    RedirectState(Redirectors redirectors, DevicePort port, Request<?> request) {
        this.redirectors = redirectors;
        this.port = port;
        this.request = request;
        chain = List.of(Partitions.destinationOf(request, port.local()));
    }

    Address address() {
        return chain.get(chain.size() - 1);
    }

    /** Whether a redirect can be followed, now or once the redirect bundle's update is over. */
    boolean canFollow() {
        return isAllowed() && redirectors.isAvailable();
    }

    /** Whether the request has been redirected away from this queue pair. */
    boolean hasLeft(Address source) {
        Predicate<Address> same = tried -> tried.lid().equals(source.lid()) && tried.qp() == source.qp();
        return !same.test(address()) && chain.stream().anyMatch(same);
    }

    /** Goes straight to where an earlier request was redirected. */
    void takeKnownTarget() {
        try {
            Redirection.Redirector redirector = isAllowed() ? redirectors.of(port) : null;
            if (redirector != null) {
                extend(redirector.route(request.mad(), chain.get(0)));
            }
        } catch (Throwable e) {
            port.device().loop().failed(e);
        }
    }

    /** Goes back to the request's own destination after the target failed. Says whether there was a target. */
    boolean abandon() {
        if (chain.size() == 1) {
            return false;
        }
        chain = List.of(chain.get(0));
        port.device()
                .loop()
                .guard(() -> Optional.ofNullable(redirectors.of(port))
                        .ifPresent(redirector -> redirector.forget(request.mad().madClass(), chain.get(0))));
        return true;
    }

    /** Asks where a redirect leads. The verdict comes in a later task, or never if a redirect handler hangs. */
    void follow(Received redirect, Verdict verdict) {
        Loop loop = port.device().loop();
        ask(redirect).whenComplete((next, failure) -> loop.execute(() -> tell(verdict, next, failure)));
    }

    private CompletionStage<Optional<Address>> ask(Received redirect) {
        try {
            Redirection.Redirector redirector = redirectors.of(port);
            if (redirector != null) {
                return redirector.follow(request, chain, redirect);
            }
        } catch (Throwable e) {
            return CompletableFuture.failedFuture(e);
        }
        var changed = new CompletableFuture<Received>();
        return redirectors.awaitSuccessor(() -> changed.complete(redirect))
                ? changed.thenCompose(this::ask)
                : CompletableFuture.completedFuture(Optional.empty());
    }

    private void tell(Verdict verdict, Optional<Address> next, @Nullable Throwable failure) {
        if (failure == null) {
            next.ifPresent(this::append);
            verdict.reached(next.isPresent(), null);
        } else {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
            verdict.reached(false, cause != null ? cause : failure);
        }
    }

    private boolean isAllowed() {
        return request.followsRedirects() && !request.mad().madClass().isSmp();
    }

    private void extend(Address target) {
        if (!target.equals(address())) {
            append(target);
        }
    }

    private void append(Address target) {
        chain = Stream.concat(chain.stream(), Stream.of(target)).toList();
    }
}
