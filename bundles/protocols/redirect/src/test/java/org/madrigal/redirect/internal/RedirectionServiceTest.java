package org.madrigal.redirect.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

class RedirectionServiceTest {
    private static final Request<Received> REQUEST =
            Request.of(Mad.builder(MadClass.PM, Method.GET, 0x12).build());
    private static final Address TARGET = Address.gsi(Lid.of(5)).withQueuePair(9, 4);
    private static final Received REDIRECT =
            Received.of(RedirectRecord.write(REQUEST.mad(), TARGET, Ports.LOCAL), Address.gsi(Lid.of(1)), 1, 1);

    private final RedirectionService redirection = new RedirectionService();
    private final Redirection.Redirector redirector = redirection.attach(Ports.that(Ports.LOCAL));

    @Test
    void aPolicyThatBlocksHoldsNeitherTheCallerNorItsOwnRemoval() throws Exception {
        var entered = new CountDownLatch(1);
        var release = new Semaphore(0);
        RedirectPolicy slow = (port, request, target) -> {
            entered.countDown();
            release.acquireUninterruptibly();
            return Optional.empty();
        };
        redirection.addPolicy(slow, Map.of());

        CompletableFuture<Optional<Address>> begun = follow(1);
        CompletableFuture<Optional<Address>> queued = follow(2);
        assertThat(entered.await(1, TimeUnit.MINUTES)).isTrue();
        redirection.removePolicy(slow);
        assertThat(begun).isNotDone();
        release.release();

        assertThat(begun.get(1, TimeUnit.MINUTES)).isEmpty();
        assertThat(queued.get(1, TimeUnit.MINUTES)).contains(TARGET);
        assertThat(redirection.list())
                .as("what was decided under other policies")
                .isEmpty();
    }

    @Test
    void theLeastRecentlyUsedTargetMakesRoom() {
        IntStream.range(0, PortRedirector.CACHE_LIMIT).forEach(this::follow);
        redirector.route(REQUEST.mad(), destination(0));

        follow(PortRedirector.CACHE_LIMIT);

        assertThat(redirection.list()).hasSize(PortRedirector.CACHE_LIMIT);
        assertThat(redirector.route(REQUEST.mad(), destination(0))).isEqualTo(TARGET);
        assertThat(redirector.route(REQUEST.mad(), destination(1))).isEqualTo(destination(1));
    }

    @Test
    void portsShareTheLimitAndEachKeepsItsLatestTarget() {
        IntStream.range(0, PortRedirector.CACHE_LIMIT).forEach(this::follow);
        Redirection.Redirector other = redirection.attach(Ports.that(Ports.LOCAL));

        IntStream.range(0, 3).forEach(number -> other.follow(REQUEST, List.of(destination(number)), REDIRECT));
        assertThat(redirection.list()).hasSize(PortRedirector.CACHE_LIMIT + 1);
        assertThat(other.route(REQUEST.mad(), destination(2))).isEqualTo(TARGET);

        redirector.close();
        other.follow(REQUEST, List.of(destination(3)), REDIRECT);
        assertThat(redirection.list()).hasSize(2);
    }

    @Test
    void aRedirectPastABlockedPolicysQueueFailsByName() {
        var release = new CompletableFuture<Void>();
        var entered = new CompletableFuture<Void>();
        RedirectPolicy blocked = (port, request, target) -> {
            entered.complete(null);
            release.join();
            return Optional.empty();
        };
        redirection.addPolicy(blocked, Map.of(Serves.NAME, "blocked"));
        follow(0);
        entered.join();

        assertThat(IntStream.rangeClosed(1, 65_536).mapToObj(this::follow)).noneMatch(CompletableFuture::isDone);
        assertThatThrownBy(() -> follow(0).getNow(null))
                .hasMessageContaining("65536 redirects are waiting for the policy blocked");
        release.complete(null);
    }

    @Test
    void aTargetIsRememberedForItsClassAloneAndGoesWithItsPort() {
        follow(1);
        assertThat(redirector.route(Mad.builder(MadClass.SA, Method.GET, 0x12).build(), destination(1)))
                .isEqualTo(destination(1));
        assertThat(redirection.list()).hasSize(1);

        redirector.close();

        assertThat(redirection.list()).isEmpty();
    }

    @Test
    void aTargetIsRememberedForItsMethodAndAttributeAlone() {
        follow(1);

        assertThat(redirector.route(REQUEST.mad(), destination(1))).isEqualTo(TARGET);
        assertThat(List.of(
                        Mad.builder(MadClass.PM, Method.GET, 0x1D).build(),
                        Mad.builder(MadClass.PM, Method.SET, 0x12).build()))
                .allMatch(other -> redirector.route(other, destination(1)).equals(destination(1)));
    }

    @Test
    void theOldestAttributeOfADestinationMakesRoom() {
        List<Mad> requests = IntStream.rangeClosed(0, PortRedirector.REQUEST_KIND_LIMIT)
                .mapToObj(id -> Mad.builder(MadClass.PM, Method.GET, id).build())
                .toList();

        requests.forEach(mad -> redirector.follow(Request.of(mad), List.of(destination(1)), REDIRECT));

        assertThat(requests)
                .filteredOn(mad -> !redirector.route(mad, destination(1)).equals(TARGET))
                .containsExactly(requests.get(0));
        assertThat(redirection.list()).hasSize(1);
    }

    @Test
    void anErrorFromAPolicyFailsOnlyThatRequest() {
        RedirectPolicy faulty = (port, request, target) -> {
            throw new StackOverflowError();
        };
        redirection.addPolicy(faulty, Map.of(Serves.NAME, "deep"));

        for (int number = 0; number < 2; number++) {
            assertThatThrownBy(follow(number)::join).hasMessageContaining("policy deep threw java.lang.StackOverflow");
        }
    }

    private CompletableFuture<Optional<Address>> follow(int number) {
        return redirector
                .follow(REQUEST, List.of(destination(number)), REDIRECT)
                .toCompletableFuture();
    }

    private static Address destination(int number) {
        return Address.gsi(Lid.of(1)).withQueuePair(number + 1, 0);
    }
}
