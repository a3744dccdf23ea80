package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.failureOf;
import static org.madrigal.core.internal.Rig.request;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.driver.DeviceAbsentException;
import org.madrigal.api.status.PortReport;
import org.madrigal.api.status.PortReport.State;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.SteppedScheduler;
import org.madrigal.core.internal.port.ManagedPort;

class PortLifeTest {
    @Test
    void aLostDeviceFailsWhatIsOutstandingWithItsCauseAndComesBack() {
        var rig = new Rig();
        List<PortEvent> events = new ArrayList<>();
        PortListener listener = (port, event) -> events.add(event);
        rig.core.whiteboard().addListener(listener, rig.about(listener));
        rig.deploy(Rig.answering("hello"));
        var outstanding = rig.send(request());

        rig.driver.pollFailure = new IOException("the cable was eaten");
        rig.driver.openFailure = new DeviceAbsentException("still no cable");
        rig.time.runUntilIdle();
        assertThat(failureOf(outstanding)).hasMessageEndingWith("port fake: is down: the cable was eaten");
        rig.advanceMillis(60_000);
        assertThat(failureOf(rig.send(request()))).hasMessageEndingWith("still no cable");
        assertThat(rig.port.local()).isEmpty();

        rig.driver.openFailure = null;
        rig.advanceMillis(2000);

        assertThat(rig.ask()).isEqualTo("hello");
        assertThat(rig.report().opens()).isEqualTo(2);
        assertThat(rig.driver.closes).isEqualTo(1);
        assertThat(rig.driver.listeningFor).hasSize(2);
        assertThat(events).containsExactly(PortEvent.CLOSED, PortEvent.OPENED);
    }

    @Test
    void aPortThatCanNeverOpenIsNotTriedAgain() {
        var rig = new Rig(driver -> driver.openFailure = new IOException("lab.topo:7: two links on one port"));
        rig.driver.openFailure = null;

        rig.advanceMillis(60_000);

        assertThat(rig.report().state()).isEqualTo(State.FAILED);
        assertThat(rig.report().problem()).contains("lab.topo:7: two links on one port");
    }

    @Test
    void aPortFollowsItsDriverOutAndBackIn() {
        var rig = new Rig();

        rig.core.removeDriver(rig.driver);
        rig.time.runUntilIdle();
        assertThat(rig.report().problem()).contains("no driver for fake: is running");

        rig.core.addDriver(rig.driver);
        assertThat(rig.report().state()).isEqualTo(State.OPENING);
        rig.time.runUntilIdle();
        assertThat(rig.report().state()).isEqualTo(State.OPEN);
    }

    @Test
    void anotherDriverComingAndGoingLeavesThePortOpen() {
        var rig = new Rig();
        var second = new FakeDriver();

        rig.core.addDriver(second);
        rig.time.runUntilIdle();
        rig.core.removeDriver(second);
        rig.time.runUntilIdle();

        assertThat(rig.report().opens()).isEqualTo(1);
        assertThat(rig.driver.closes).isZero();
    }

    @Test
    void aMalformedUriIsExplained() {
        var rig = new Rig();
        ManagedPort port = rig.core.addPort("lab.topo", PortSettings.DEFAULT, () -> {});
        rig.time.runUntilIdle();

        assertThat(port.report().state()).isEqualTo(State.FAILED);
        assertThat(port.report().problem().orElseThrow()).startsWith("'lab.topo' is not a port URI");
    }

    @Test
    void aLongLineOfSendsBehindTheCloseAllFail() {
        var rig = new Rig();
        rig.core.removePort(rig.managed);
        var requests = Stream.generate(() -> rig.port.nonBlocking().send(request()))
                .limit(50_000)
                .toList();

        rig.time.runUntilIdle();

        assertThat(requests).allMatch(CompletableFuture::isCompletedExceptionally);
    }

    @Test
    void closingFlushesRequestsThatStillWaitForAWindowWithoutSendingThem() {
        var rig = new Rig();
        var requests = Stream.generate(() -> rig.send(request())).limit(40).toList();

        rig.core.removePort(rig.managed);
        rig.time.runUntilIdle();

        assertThat(requests).map(request -> failureOf(request).reason()).containsOnly(MadException.Reason.PORT_DOWN);
        assertThat(rig.driver.sent).hasSize(PortSettings.DESTINATION_WINDOW);
        assertThat(rig.driver.closes).isEqualTo(1);
    }

    @Test
    void portsAreListedByNameWhicheverCameFirst() {
        var core = new Core(new SteppedScheduler());
        core.addPort("port2", "a:", PortSettings.DEFAULT, () -> {});
        core.addPort("port1", "b:", PortSettings.DEFAULT, () -> {});

        assertThat(core.ports()).extracting(PortReport::uri).containsExactly("b:", "a:");
    }
}
