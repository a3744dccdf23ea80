package org.madrigal.agent.sma.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.madrigal.api.Request;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** A fat tree of four-port switches, seen from its first host. */
abstract class SmaTestBase {
    static final DirectedRoute LEAF = DirectedRoute.of(1);
    static final DirectedRoute HOST = DirectedRoute.of(1, 2);

    @AutoClose
    final TestFabric fabric;

    SmaTestBase(String options) {
        fabric = TestFabric.open("sim:fat-tree?k=4" + options, new Sma());
    }

    <A extends Attribute<A>> A get(Destination node, AttributeType<A> type, long modifier) {
        return fabric.call(Request.get(type).modifier(modifier).to(node));
    }

    <A extends Attribute<A>> A set(Destination node, A value, long modifier) {
        return fabric.call(Request.set(value).modifier(modifier).to(node));
    }

    /** Reads, changes and writes back, with both states at "no change" to start with, as OpenSM does. */
    PortInfo change(Destination node, int port, Consumer<Attribute.Builder<PortInfo>> change) {
        var settings = get(node, PortInfo.TYPE, port).toBuilder()
                .set(PortInfo.STATE, 0)
                .set(PortInfo.PHYSICAL_STATE, 0);
        change.accept(settings);
        return set(node, settings.build(), port);
    }

    PortInfo enter(Destination node, int port, PortState state) {
        return change(node, port, settings -> settings.set(PortInfo.STATE, state.code()));
    }

    static void assertRefused(Status status, Runnable call) {
        assertThatThrownBy(call::run).hasMessageEndingWith("status " + status);
    }
}
