package org.madrigal.testkit.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.MixedRoute;
import org.madrigal.wire.smp.NodeInfo;

/** Routes that are partly by LID, through the core and the switches of the embedded fabric. */
class MixedRouteTest {
    private final MadAgent namer = () -> Routes.of(MadClass.DIRECTED_SMP)
            .onGet(
                    NodeInfo.TYPE,
                    exchange ->
                            exchange.reply(exchange.port().local().orElseThrow().node()));

    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", namer);

    private final Guid farHost = fabric.control().find("host-00007");
    private final FabricControl.Link farCable = fabric.control().link(farHost, 1);
    private final Lid farSwitch = fabric.lid(farCable.peer().toString());
    private final Lid ownLid = fabric.port().local().orElseThrow().lid();

    @Test
    void aRouteMayStartByLid() {
        var route = new MixedRoute(farSwitch, DirectedRoute.of(farCable.peerPort()), ownLid);

        assertThat(fabric.call(Request.get(NodeInfo.TYPE).to(route)).get(NodeInfo.NODE_GUID))
                .isEqualTo(farHost);
    }

    @Test
    void aRouteMayEndByLid() {
        Mad smp = Request.get(NodeInfo.TYPE).to(DirectedRoute.of(1)).mad();

        assertThat(answererOf(smp, Lid.PERMISSIVE)).isEqualTo(farHost);
    }

    @Test
    void aRouteMayStartAndEndByLid() {
        int uplink = 4;
        Mad smp = Request.get(NodeInfo.TYPE)
                .to(new MixedRoute(farSwitch, DirectedRoute.of(uplink), ownLid))
                .mad();

        assertThat(answererOf(smp, farSwitch)).isEqualTo(farHost);
    }

    private Guid answererOf(Mad smp, Lid first) {
        Mad onward = smp.with(Header.DR_DLID, fabric.lid("host-00007").value());
        Received response =
                fabric.call(Request.of(onward).to(Address.smi(first)).retries(0));
        return NodeInfo.TYPE.decode(response.mad().data()).get(NodeInfo.NODE_GUID);
    }
}
