package org.madrigal.agent.pma.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.internal.pm.OptionalAttribute;
import org.madrigal.api.internal.pm.OptionalCounters;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Method;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCounters;

class OptionalAttributesTest {
    private static final OptionalAttribute WAITS = OptionalAttribute.VL_XMIT_WAIT;

    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new Pma());

    private final Guid leaf = fabric.control().find("leaf-02-01");
    private final Lid lid = fabric.lid("leaf-02-01");

    @Test
    void laneZeroCountsWhatThePortDoesAndEachIsClearedAlone() {
        fabric.control().setCounter(leaf, 1, Counter.XMIT_WAIT, 700);
        fabric.control().setCounter(leaf, 2, Counter.XMIT_WAIT, 65_000);
        assertThat(List.of(waits(Method.GET, 1, 0), waits(Method.GET, Counter.ALL_PORTS, 0)))
                .containsExactly(700L, 65_535L);

        fabric.call(Request.set(PortCounters.TYPE
                        .zero()
                        .with(PortCounters.PORT_SELECT, 1)
                        .with(PortCounters.COUNTER_SELECT2, 1))
                .to(lid));
        assertThat(fabric.control().counter(leaf, 1, Counter.XMIT_WAIT)).isZero();
        assertThat(waits(Method.SET, 1, 0xFFFE)).isEqualTo(700);

        assertThat(waits(Method.SET, 2, 1)).isZero();
        assertThat(fabric.control().counter(leaf, 2, Counter.XMIT_WAIT)).isEqualTo(65_000);
    }

    private long waits(Method method, int port, int select) {
        OptionalCounters asked = WAITS.type()
                .zero()
                .with(WAITS.portSelect(), port)
                .with(WAITS.counterSelect().orElseThrow(), select);
        return fabric.call(Request.of(method, asked).to(lid))
                .get(WAITS.counters().get(0));
    }
}
