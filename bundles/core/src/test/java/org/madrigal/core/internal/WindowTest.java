package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.madrigal.core.internal.Rig.request;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

class WindowTest {
    private final Rig rig = new Rig();

    @Test
    void oneSwitchGetsFourSmpsAtATimeAndHoldsUpNoOther() {
        for (int port = 1; port <= 100; port++) {
            rig.send(Request.get(PortInfo.TYPE).modifier(port).to(DirectedRoute.of(1)));
        }
        rig.send(Request.get(PortInfo.TYPE).modifier(200).to(DirectedRoute.of(2)));
        assertThat(rig.driver.mads()).map(Mad::modifier).containsExactly(1L, 2L, 3L, 4L, 200L);

        rig.answer(rig.driver.sent.get(1));

        assertThat(rig.driver.mads()).map(Mad::modifier).endsWith(200L, 5L);
    }

    @Test
    void cancellingABurstOneByOneSendsNoneOfThoseThatWaited() {
        var burst = IntStream.range(0, 100)
                .mapToObj(port ->
                        rig.port.send(Request.get(PortInfo.TYPE).modifier(port).to(Lid.of(7))))
                .toList();
        rig.time.runUntilIdle();

        burst.forEach(request -> request.cancel(false));
        rig.time.runUntilIdle();

        assertThat(rig.driver.mads()).hasSize(4);
    }

    @Test
    void eachClassHasItsOwnWindow() {
        for (int lid = 1; lid <= 500; lid++) {
            rig.send(Request.get(NodeInfo.TYPE).to(Lid.of(lid)));
            rig.send(Request.of(Mad.builder(MadClass.SA, Method.GET, 0x11).build())
                    .to(Lid.of(lid)));
            rig.send(request().to(Lid.of(lid)));
        }

        assertThat(rig.driver.mads().stream().collect(Collectors.groupingBy(Mad::madClass, Collectors.counting())))
                .containsOnly(entry(MadClass.SMP, 64L), entry(MadClass.SA, 16L), entry(Rig.VENDOR, 128L));
    }

    @Test
    void anOwnerThatFloodsDoesNotMakeAnotherWaitBehindIt() {
        for (int i = 0; i < 5000; i++) {
            rig.port.send(request().to(Lid.of(1 + i)));
        }
        rig.managed.view(rig.core.newOwner("quiet")).send(request().modifier(42));
        rig.time.runUntilIdle();

        rig.answer(rig.driver.sent.get(0));
        rig.answer(rig.driver.sent.get(1));

        assertThat(rig.driver.last().mad().modifier()).isEqualTo(42);
    }

    @Test
    void aRequestThatIsCancelledInLineIsNeverSentAndFreesItsPlace() {
        rig.managed.configure(new PortSettings(1, 1, 1, 1, 1, 100, 0, 0));
        rig.send(request().modifier(1));
        var atItsDestination = rig.send(request().modifier(2));
        var inItsClass = rig.send(request().modifier(3).to(Lid.of(99)));
        rig.send(request().modifier(4).to(Lid.of(99)));

        atItsDestination.cancel(true);
        inItsClass.cancel(true);
        rig.answer(rig.driver.last());

        assertThat(rig.driver.mads()).map(Mad::modifier).containsExactly(1L, 4L);
    }

    @Test
    void aRaisedWindowFillsInOrderThoughItsLineNeverEmpties() {
        rig.managed.configure(new PortSettings(1, 1, 1, 1, 1, 100, 0, 0));
        rig.send(request().modifier(1));
        rig.send(request().modifier(2));
        rig.send(request().modifier(3));

        rig.managed.configure(new PortSettings(2, 2, 2, 2, 2, 100, 0, 0));
        rig.send(request().modifier(4));

        assertThat(rig.driver.mads()).map(Mad::modifier).containsExactly(1L, 2L);
    }

    @Test
    void aLongLineWhoseSendsAllEndAtOnceDoesNotOverflowTheStack() {
        var smi = new Rig(driver -> driver.offloads = Set.of());
        smi.deploy(smi.core.whiteboard().directedRouting(), new LocalOnlySmi());
        for (int i = 0; i < 50_000; i++) {
            smi.port.send(Request.get(NodeInfo.TYPE).retries(0));
        }
        smi.deploy(() -> Routes.of(MadClass.DIRECTED_SMP).on(Method.GET, exchange -> {}));
        smi.driver.device = received -> LocalAnswer.CONSUMED;

        smi.advanceMillis(1000);

        assertThat(smi.count("sends-timed-out") + smi.count("sends-sent") + smi.count("sends-answered"))
                .isEqualTo(50_000);
        assertThat(smi.count("sends-sent")).isGreaterThan(49_000);
    }
}
