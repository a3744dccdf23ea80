package org.madrigal.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.SteppedScheduler;
import org.madrigal.driver.sim.internal.SimDriver;
import org.madrigal.embedded.internal.Registry;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

/** The process stands still, as in a long collection or on a swapping machine. The embedded fabric stands still with it. */
class StallTest {
    private static final MadClass MIRROR = MadClass.vendor(0x35, 0x02CAFE);
    private static final int ATTRIBUTE = 0x10;

    private final SteppedScheduler time = new SteppedScheduler();
    private final Core core = new Core(time);
    private MadPort port;

    @BeforeEach
    void open() {
        core.addDriver(new SimDriver());
        port = core.addPort("sim:fat-tree?k=4&delay=1ms", PortSettings.DEFAULT, () -> {})
                .view(core.newOwner("the test"));
        MadAgent mirror = () -> Routes.of(MIRROR)
                .onSet(ATTRIBUTE, exchange -> exchange.reply(exchange.request().data()));
        new Registry(core.whiteboard(), time, "test").publish(mirror, Map.of());
        time.runUntilIdle();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStallAtAnyMomentTimesNoRequestOut(boolean rmpp) {
        for (int moment = 0; moment < 20; moment++) {
            CompletableFuture<Received> response = port.send(set(rmpp));
            time.advance(Duration.ofNanos(moment * 500_000L));

            time.spend(Duration.ofSeconds(3));

            time.advanceUntil(response::isDone, Duration.ofMinutes(1));
            assertThat(response).isCompleted();
        }
    }

    @Test
    void aRequestThatIsLostStillTimesOutAfterAStall() {
        FabricControl control = port.hardware(FabricControl.class).orElseThrow();
        control.inject(control.faults().withLoss(100));
        CompletableFuture<Received> response = port.send(set(false));
        time.runUntilIdle();

        time.spend(Duration.ofSeconds(3));
        time.advance(Duration.ofSeconds(1));

        assertThat(response).isCompletedExceptionally();
    }

    private static Request<Received> set(boolean rmpp) {
        Payload data = Payload.wrap(new byte[rmpp ? 2000 : 8]);
        return Request.of(Mad.builder(MIRROR, Method.SET, ATTRIBUTE)
                        .rmpp(rmpp)
                        .data(data)
                        .build())
                .to(Lid.of(9))
                .within(Duration.ofSeconds(rmpp ? 15 : 1))
                .retries(0);
    }
}
