package org.madrigal.agent.sma.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.entry;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.PortListener;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

class PortInfoTest extends SmaTestBase {
    PortInfoTest() {
        super("&sm=none");
    }

    @Test
    void aNodeNamesItselfAndThePortThatTheSmpCameInOn() {
        NodeInfo spine = get(DirectedRoute.of(1, 3, 3), NodeInfo.TYPE, 0);

        assertThat(spine.get(NodeInfo.NODE_GUID)).isEqualTo(fabric.control().find("core-001"));
        assertThat(get(DirectedRoute.of(1, 3, 3, 2), NodeInfo.TYPE, 0).get(NodeInfo.LOCAL_PORT))
                .isEqualTo(3);
        assertThat(get(HOST, NodeDescription.TYPE, 0).text()).isEqualTo("host-00002");
        assertThat(get(LEAF, PortInfo.TYPE, 4).get(PortInfo.LOCAL_PORT)).isOne();
    }

    @Test
    void aPortIsArmedAndThenActivatedAndNoOtherWay() {
        assertRefused(Status.INVALID_VALUE, () -> enter(HOST, 1, PortState.ACTIVE));
        assertThat(enter(HOST, 1, PortState.ARMED).state()).isEqualTo(PortState.ARMED);
        assertRefused(Status.INVALID_VALUE, () -> enter(HOST, 1, PortState.ARMED));
        assertRefused(Status.INVALID_VALUE, () -> enter(HOST, 1, PortState.INITIALIZE));
        assertThat(enter(HOST, 1, PortState.ACTIVE).state()).isEqualTo(PortState.ACTIVE);
    }

    @Test
    void downTakesBothEndsBackToInitialize() {
        enter(LEAF, 2, PortState.ARMED);
        enter(HOST, 1, PortState.ARMED);

        assertThat(enter(HOST, 1, PortState.DOWN).state()).isEqualTo(PortState.INITIALIZE);
        assertThat(get(LEAF, PortInfo.TYPE, 2).state()).isEqualTo(PortState.INITIALIZE);
    }

    @Test
    void aDisabledPortKeepsItsLinkDownUntilItIsEnabled() {
        PortInfo disabled = physically(PhysicalState.DISABLED);
        fabric.control().plug(fabric.control().find("host-00002"), 1, true);

        assertThat(disabled.physicalState()).isEqualTo(PhysicalState.DISABLED);
        assertThat(get(LEAF, PortInfo.TYPE, 2).state()).isEqualTo(PortState.DOWN);
        assertRefused(Status.INVALID_VALUE, () -> enter(LEAF, 2, PortState.ARMED));
        assertThat(physically(PhysicalState.POLLING).physicalState()).isEqualTo(PhysicalState.LINK_UP);
    }

    @Test
    void enabledRatesTakeEffectWhenTheLinkTrainsAgain() {
        PortInfo before = change(
                LEAF, 2, port -> port.set(PortInfo.LINK_WIDTH_ENABLED, 1).set(PortInfo.LINK_SPEED_EXT_ENABLED, 30));
        assertThat(LinkWidth.active(before)).isEqualTo(LinkWidth.X4);

        physically(PhysicalState.POLLING);
        PortInfo slow = get(HOST, PortInfo.TYPE, 0);
        assertThat(LinkWidth.active(slow).toString() + LinkSpeed.active(slow, slow))
                .isEqualTo("1xQDR");

        change(LEAF, 2, port -> port.set(PortInfo.LINK_WIDTH_ENABLED, 255).set(PortInfo.LINK_SPEED_EXT_ENABLED, 31));
        physically(PhysicalState.POLLING);
        PortInfo fast = get(HOST, PortInfo.TYPE, 0);
        assertThat(LinkWidth.active(fast).toString() + LinkSpeed.active(fast, fast))
                .isEqualTo("4xHDR");
    }

    @Test
    void aRefusedSetChangesNothingAndShowsThePortAsItIs() {
        PortInfo before = get(HOST, PortInfo.TYPE, 1);

        MadException refusal = catchThrowableOfType(
                MadException.class,
                () -> change(HOST, 1, port -> port.set(PortInfo.LID, Lid.of(9)).set(PortInfo.OPERATIONAL_VLS, 5)));

        assertThat(PortInfo.TYPE.decode(refusal.response().orElseThrow().mad().data()))
                .isEqualTo(before);
        assertRefused(Status.INVALID_VALUE, () -> change(HOST, 1, port -> port.set(PortInfo.LID, Lid.of(0xC000))));
    }

    @Test
    void readOnlyFieldsAreIgnored() {
        PortInfo before = get(LEAF, PortInfo.TYPE, 2);

        assertThat(change(
                        LEAF,
                        2,
                        port -> port.set(PortInfo.LID, Lid.of(9))
                                .set(PortInfo.MTU_CAP, 1)
                                .set(PortInfo.LINK_WIDTH_ACTIVE, 1)))
                .isEqualTo(before);
    }

    @Test
    void theModifierIsAPortOfTheNodeWithOrWithoutTheExtendedSpeedsBit() {
        assertThat(get(LEAF, PortInfo.TYPE, 0x8000_0004L)).isEqualTo(get(LEAF, PortInfo.TYPE, 4));
        assertRefused(Status.INVALID_VALUE, () -> get(LEAF, PortInfo.TYPE, 5));
        assertRefused(Status.INVALID_VALUE, () -> get(HOST, MlnxExtPortInfo.TYPE, 2));
    }

    @Test
    void theLocalPortHearsWhatTheSubnetManagerSets() {
        List<PortEvent> events = new ArrayList<>();
        fabric.deploy((PortListener) (port, event) -> events.add(event));

        change(
                DirectedRoute.LOCAL,
                1,
                port -> port.set(PortInfo.LID, Lid.of(49151))
                        .set(PortInfo.SM_LID, Lid.of(3))
                        .set(PortInfo.CLIENT_REREGISTER, 1));

        assertThat(events).containsExactly(PortEvent.LID_CHANGED, PortEvent.SM_CHANGED, PortEvent.CLIENT_REREGISTER);
        assertThat(fabric.port().local().orElseThrow().lid()).isEqualTo(Lid.of(49151));
    }

    @Test
    void smpsFollowLidsOnceThereAreTablesAndOtherClassesOnceThePortsAreActive() {
        change(DirectedRoute.LOCAL, 1, port -> port.set(PortInfo.LID, Lid.of(100)));
        change(HOST, 1, port -> port.set(PortInfo.LID, Lid.of(101)));
        set(
                LEAF,
                LinearForwardingTable.TYPE
                        .builder()
                        .set(LinearForwardingTable.port(36), 1)
                        .set(LinearForwardingTable.port(37), 2)
                        .build(),
                1);
        set(LEAF, get(LEAF, SwitchInfo.TYPE, 0).with(SwitchInfo.LINEAR_FDB_TOP, 101), 0);
        Request<Received> gmp = Request.of(
                        Mad.builder(MadClass.PM, Method.GET, 1).build())
                .to(Lid.of(101))
                .retries(0);

        assertThat(get(Lid.of(101), NodeDescription.TYPE, 0).text()).isEqualTo("host-00002");
        assertThatThrownBy(() -> fabric.call(gmp)).isInstanceOf(MadException.class);
        assertThat(fabric.drops()).containsOnly(entry("link-not-active", 1L));

        for (PortState state : List.of(PortState.ARMED, PortState.ACTIVE)) {
            enter(DirectedRoute.LOCAL, 1, state);
            enter(LEAF, 1, state);
            enter(LEAF, 2, state);
            enter(HOST, 1, state);
        }
        assertThat(fabric.call(gmp).source().lid()).isEqualTo(Lid.of(101));
    }

    private PortInfo physically(PhysicalState state) {
        return change(LEAF, 2, port -> port.set(PortInfo.PHYSICAL_STATE, state.code()));
    }
}
