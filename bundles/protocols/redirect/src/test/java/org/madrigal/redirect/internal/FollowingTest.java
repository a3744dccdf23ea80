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

class FollowingTest {
    private static final Request<Received> REQUEST =
            Request.of(Mad.builder(MadClass.PM, Method.GET, 0x12).build());
    private static final Address TARGET = Address.gsi(Lid.of(5)).withQueuePair(9, 4);
    private static final Received REDIRECT =
            Received.of(RedirectRecord.write(REQUEST.mad(), TARGET, Ports.LOCAL), Address.gsi(Lid.of(1)), 1, 1);

    private final Following following = new Following();
    private final Redirection.Redirector redirector = following.attach(Ports.that(Ports.LOCAL));

    @Test
    void aPolicyThatBlocksHoldsNeitherTheCallerNorItsOwnRemoval() throws Exception {
        var entered = new CountDownLatch(1);
        var release = new Semaphore(0);
        RedirectPolicy slow = (port, request, target) -> {
            entered.countDown();
            release.acquireUninterruptibly();
            return Optional.empty();
        };
        following.addPolicy(slow, Map.of());

        CompletableFuture<Optional<Address>> begun = follow(1);
        CompletableFuture<Optional<Address>> queued = follow(2);
        assertThat(entered.await(1, TimeUnit.MINUTES)).isTrue();
        following.removePolicy(slow);
        assertThat(begun).isNotDone();
        release.release();

        assertThat(begun.get(1, TimeUnit.MINUTES)).isEmpty();
        assertThat(queued.get(1, TimeUnit.MINUTES)).contains(TARGET);
        assertThat(following.list()).as("what was decided under other policies").isEmpty();
    }

    @Test
    void theLeastRecentlyUsedTargetMakesRoom() {
        IntStream.range(0, Follower.CACHE_LIMIT).forEach(this::follow);
        redirector.route(MadClass.PM, destination(0));

        follow(Follower.CACHE_LIMIT);

        assertThat(following.list()).hasSize(Follower.CACHE_LIMIT);
        assertThat(redirector.route(MadClass.PM, destination(0))).isEqualTo(TARGET);
        assertThat(redirector.route(MadClass.PM, destination(1))).isEqualTo(destination(1));
    }

    @Test
    void portsShareTheLimitAndEachKeepsItsLatestTarget() {
        IntStream.range(0, Follower.CACHE_LIMIT).forEach(this::follow);
        Redirection.Redirector other = following.attach(Ports.that(Ports.LOCAL));

        IntStream.range(0, 3).forEach(number -> other.follow(REQUEST, List.of(destination(number)), REDIRECT));
        assertThat(following.list()).hasSize(Follower.CACHE_LIMIT + 1);
        assertThat(other.route(MadClass.PM, destination(2))).isEqualTo(TARGET);

        redirector.close();
        other.follow(REQUEST, List.of(destination(3)), REDIRECT);
        assertThat(following.list()).hasSize(2);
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
        following.addPolicy(blocked, Map.of(Serves.NAME, "blocked"));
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
        assertThat(redirector.route(MadClass.SA, destination(1))).isEqualTo(destination(1));
        assertThat(following.list()).hasSize(1);

        redirector.close();

        assertThat(following.list()).isEmpty();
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
