package org.madrigal.agent.sma.internal;

import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.IntField;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.SwitchInfo;

/** NodeInfo, NodeDescription and SwitchInfo, of which a node has one each. */
final class NodeAttributes {
    private static final List<IntField<SwitchInfo>> SWITCH_SETTINGS = List.of(
            SwitchInfo.LINEAR_FDB_TOP,
            SwitchInfo.DEFAULT_PORT,
            SwitchInfo.DEFAULT_MULTICAST_PRIMARY_PORT,
            SwitchInfo.DEFAULT_MULTICAST_NOT_PRIMARY_PORT,
            SwitchInfo.LIFE_TIME,
            SwitchInfo.PORT_STATE_CHANGE,
            SwitchInfo.MULTICAST_FDB_TOP);

    private NodeAttributes() {}

    static void nodeInfo(Smp smp) {
        smp.exchange().reply(smp.node().nodeInfo().with(NodeInfo.LOCAL_PORT, smp.entryPort()));
    }

    static void description(Smp smp) {
        smp.exchange().reply(smp.node().description());
    }

    static void switchInfo(Smp smp) {
        if (!smp.atSwitch()) {
            smp.refuseAttribute();
            return;
        }
        if (smp.isSet()) {
            SwitchInfo current = smp.node().switchInfo().orElseThrow();
            SwitchInfo wanted = smp.exchange().argument(SwitchInfo.TYPE);
            if (wanted.get(SwitchInfo.LINEAR_FDB_TOP) >= current.get(SwitchInfo.LINEAR_FDB_CAP)) {
                smp.refuseValue();
                return;
            }
            Attribute.Builder<SwitchInfo> settings = current.toBuilder();
            SWITCH_SETTINGS.forEach(field -> settings.set(field, wanted.get(field)));
            smp.node().configureSwitch(settings.build());
        }
        smp.exchange().reply(smp.node().switchInfo().orElseThrow());
    }
}
