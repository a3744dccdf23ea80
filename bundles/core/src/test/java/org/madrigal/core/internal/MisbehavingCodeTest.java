package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.failureOf;
import static org.osgi.framework.Constants.SERVICE_RANKING;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.driver.Device;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.wire.Payload;

/** Drivers and services that throw Errors or never return. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MisbehavingCodeTest {
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @AfterEach
    void release() {
        released.complete(null);
    }

    @Test
    void anErrorFromTheDriversWaitLosesTheDeviceAndNotTheLoop() throws Exception {
        var core = new Core(new ThreadedScheduler());
        var driver = new FakeDriver();
        driver.waiter = new Device.Waiter() {
            @Override
            public void await(long nanos) {
                driver.waiter = null;
                throw new UnsatisfiedLinkError("poll");
            }

            @Override
            public void wake() {}
        };
        var opens = new CountDownLatch(2);
        core.addDriver(driver);

        ManagedPort port = core.addPort("fake:", PortSettings.DEFAULT, opens::countDown);

        opens.await();
        core.removePort(port).get();
        assertThat(driver.closes).isEqualTo(2);
    }

    @Test
    void anErrorFromTheDriversSendFailsThatRequest() {
        var rig = new Rig(driver -> driver.onSend = send -> {
            throw new UnsatisfiedLinkError("write");
        });

        assertThat(failureOf(rig.send(Rig.request()))).hasMessageContaining("UnsatisfiedLinkError: write");
    }

    @Test
    void aHandOverThatNeverReturnsIsGivenUp() {
        var rig = new Rig();
        rig.core.whiteboard().grace().limitHandOver(Duration.ofMillis(500));
        var stuck = new Counting("stuck") {
            @Override
            public Optional<Payload> handOver() {
                released.join();
                return Optional.empty();
            }
        };
        rig.deploy(stuck, Serves.NAME, "counter");

        rig.deploy(new Counting("new"), Serves.NAME, "counter", SERVICE_RANKING, 1);

        assertThat(rig.ask()).isEqualTo("new 1");
        assertThat(rig.core.agents().get(1).problem()).contains("handOver() did not return within 500 ms");
    }

    @Test
    void aSnooperThatBlocksOnItsLastPacketsIsWithdrawnAllTheSame() {
        var rig = new Rig();
        Snooper blocking = packet -> released.join();
        Runnable withdraw = rig.core.whiteboard().addSnooper(blocking, rig.about(blocking));
        rig.driver.onSend = send -> withdraw.run();

        rig.send(Rig.request());

        assertThat(rig.driver.sent).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPortListenerIsNotCalledAfterItsWithdrawal(boolean nonBlocking) {
        var rig = new Rig();
        List<PortEvent> events = new CopyOnWriteArrayList<>();
        PortListener listener = (port, event) -> events.add(event);
        Runnable withdraw =
                rig.core.whiteboard().addListener(listener, rig.about(listener, Serves.NON_BLOCKING, nonBlocking));
        rig.driver.host.changed(PortEvent.OPENED);

        withdraw.run();
        events.clear();
        rig.time.runUntilIdle();

        assertThat(events).isEmpty();
    }
}
