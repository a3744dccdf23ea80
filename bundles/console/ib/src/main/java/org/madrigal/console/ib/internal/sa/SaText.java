package org.madrigal.console.ib.internal.sa;

import static org.madrigal.console.ib.internal.stock.Dump.packed;

import java.util.List;
import java.util.Locale;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.Dump;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Payload;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.SmInfoRecord;
import org.madrigal.wire.sa.SwitchInfoRecord;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SmInfo;
import org.madrigal.wire.smp.SwitchInfo;

/** The stock saquery's text for the records of nodes, ports, paths and managers. */
final class SaText {
    static final int WIDTH = 24;
    private static final int HAS_MULTICAST_TOP = 1 << 3;

    private SaText() {}

    static String node(NodeRecord record, String name) {
        NodeInfo node = record.get(NodeRecord.NODE_INFO);
        Payload bytes = record.toPayload();
        return new Dump("NodeRecord", WIDTH)
                .show("lid", record.get(NodeRecord.LID))
                .hex("reserved", bytes.get(2) << 8 | bytes.get(3))
                .hex("base_version", node.get(NodeInfo.BASE_VERSION))
                .hex("class_version", node.get(NodeInfo.CLASS_VERSION))
                .show("node_type", node.nodeType() == NodeType.UNKNOWN ? "UNKNOWN" : NodeInfo.NODE_TYPE.text(node))
                .show("num_ports", node.get(NodeInfo.NUM_PORTS))
                .show("sys_guid", node.get(NodeInfo.SYSTEM_GUID))
                .show("node_guid", node.get(NodeInfo.NODE_GUID))
                .show("port_guid", node.get(NodeInfo.PORT_GUID))
                .hex("partition_cap", node.get(NodeInfo.PARTITION_CAP))
                .hex("device_id", node.get(NodeInfo.DEVICE_ID))
                .hex("revision", node.get(NodeInfo.REVISION))
                .show("port_num", node.get(NodeInfo.LOCAL_PORT))
                .hex("vendor_id", node.get(NodeInfo.VENDOR_ID))
                .show("NodeDescription", name)
                .text();
    }

    static String port(PortInfoRecord record, boolean showKeys) {
        PortInfo port = record.get(PortInfoRecord.PORT_INFO);
        return new Dump("PortInfoRecord", WIDTH)
                .append("\tRID\n")
                .show("EndPortLid", record.get(PortInfoRecord.LID))
                .show("PortNum", record.get(PortInfoRecord.PORT))
                .lowerHex("Options", record.get(PortInfoRecord.OPTIONS))
                .append("\tPortInfo dump:\n")
                .append(Fields.of(port, port.printedFields(), showKeys).text().replaceAll("(?m)^(?=\\S)", "\t\t"))
                .text();
    }

    static String managerPort(PortInfoRecord record) {
        PortInfo port = record.get(PortInfoRecord.PORT_INFO);
        return new Dump("PortInfoRecord", WIDTH)
                .show("EndPortLid", record.get(PortInfoRecord.LID))
                .show("PortNum", record.get(PortInfoRecord.PORT))
                .show("base_lid", port.get(PortInfo.LID))
                .show("master_sm_base_lid", port.get(PortInfo.SM_LID))
                .hex("capability_mask", port.get(PortInfo.CAPABILITY_MASK))
                .text();
    }

    static String manager(SmInfoRecord record, boolean showKeys) {
        SmInfo manager = record.get(SmInfoRecord.SM_INFO);
        return new Dump("SMInfoRecord", 22)
                .line("RID")
                .show("LID", record.get(SmInfoRecord.LID))
                .line("SMInfo dump:")
                .show("GUID", manager.get(SmInfo.GUID))
                .show(
                        "SM_Key",
                        showKeys || manager.get(SmInfo.SM_KEY) == 0 ? SmInfo.SM_KEY.text(manager) : Fields.HIDDEN)
                .show("ActCount", manager.get(SmInfo.ACTIVITY_COUNT))
                .show("Priority", manager.get(SmInfo.PRIORITY))
                .show("SMState", manager.get(SmInfo.STATE))
                .text();
    }

    static String switchInfo(SwitchInfoRecord record, ClassPortInfo administrator) {
        SwitchInfo info = record.get(SwitchInfoRecord.SWITCH_INFO);
        var flags = List.of(
                SwitchInfo.INBOUND_ENFORCEMENT_CAP,
                SwitchInfo.OUTBOUND_ENFORCEMENT_CAP,
                SwitchInfo.FILTER_RAW_INBOUND_CAP,
                SwitchInfo.FILTER_RAW_OUTBOUND_CAP,
                SwitchInfo.ENHANCED_PORT0);
        Dump dump = new Dump("SwitchInfoRecord", 40)
                .line("RID")
                .show("LID", record.get(SwitchInfoRecord.LID))
                .line("SwitchInfo dump:")
                .hex("LinearFDBCap", info.get(SwitchInfo.LINEAR_FDB_CAP))
                .hex("RandomFDBCap", info.get(SwitchInfo.RANDOM_FDB_CAP))
                .hex("MulticastFDBCap", info.get(SwitchInfo.MULTICAST_FDB_CAP))
                .hex("LinearFDBTop", info.get(SwitchInfo.LINEAR_FDB_TOP))
                .show("DefaultPort", info.get(SwitchInfo.DEFAULT_PORT))
                .show("DefaultMulticastPrimaryPort", info.get(SwitchInfo.DEFAULT_MULTICAST_PRIMARY_PORT))
                .show("DefaultMulticastNotPrimaryPort", info.get(SwitchInfo.DEFAULT_MULTICAST_NOT_PRIMARY_PORT))
                .hex(
                        "LifeTimeValue/PortStateChange/OpSL2VL",
                        packed(
                                info,
                                List.of(
                                        SwitchInfo.LIFE_TIME,
                                        SwitchInfo.PORT_STATE_CHANGE,
                                        SwitchInfo.OPTIMIZED_SL_TO_VL)))
                .hex("LIDsPerPort", info.get(SwitchInfo.LIDS_PER_PORT))
                .hex("PartitionEnforcementCap", info.get(SwitchInfo.PARTITION_ENFORCEMENT_CAP))
                .hex("flags", packed(info, flags) << 3);
        if ((administrator.get(ClassPortInfo.CAPABILITY_MASK2) & HAS_MULTICAST_TOP) != 0) {
            dump.hex("MulticastFDBTop", info.get(SwitchInfo.MULTICAST_FDB_TOP));
        }
        return dump.text();
    }

    static String path(PathRecord path) {
        long flow = packed(path, List.of(PathRecord.FLOW_LABEL, PathRecord.HOP_LIMIT));
        return new Dump("PathRecord", WIDTH)
                .show("service_id", PathRecord.SERVICE_ID.text(path))
                .show("dgid", path.get(PathRecord.DGID))
                .show("sgid", path.get(PathRecord.SGID))
                .show("dlid", path.get(PathRecord.DLID))
                .show("slid", path.get(PathRecord.SLID))
                .hex("hop_flow_raw", (long) path.get(PathRecord.RAW_TRAFFIC) << 31 | flow)
                .hex("tclass", path.get(PathRecord.TRAFFIC_CLASS))
                .hex("num_path_revers", packed(path, List.of(PathRecord.REVERSIBLE, PathRecord.PATH_COUNT)))
                .hex("pkey", path.get(PathRecord.P_KEY))
                .hex("qos_class", path.get(PathRecord.QOS_CLASS))
                .hex("sl", path.get(PathRecord.SL))
                .hex("mtu", packed(path, List.of(PathRecord.MTU_SELECTOR, PathRecord.MTU)))
                .hex("rate", packed(path, List.of(PathRecord.RATE_SELECTOR, PathRecord.RATE)))
                .hex("pkt_life", packed(path, List.of(PathRecord.LIFETIME_SELECTOR, PathRecord.LIFETIME)))
                .hex("preference", path.get(PathRecord.PREFERENCE))
                .show(
                        "resv2",
                        "0x"
                                + path.toPayload()
                                        .slice(PathRecord.TYPE.size() - 6, 6)
                                        .toHex()
                                        .toUpperCase(Locale.ROOT))
                .text();
    }

    static String classPortInfo(ClassPortInfo info) {
        return new Dump(25)
                .append("SA ClassPortInfo:\n")
                .show("Base version", info.get(ClassPortInfo.BASE_VERSION))
                .show("Class version", info.get(ClassPortInfo.CLASS_VERSION))
                .format("Capability mask", "0x%04X", info.get(ClassPortInfo.CAPABILITY_MASK))
                .format("Capability mask 2", "0x%08X", info.get(ClassPortInfo.CAPABILITY_MASK2))
                .format("Response time value", "0x%02X", info.get(ClassPortInfo.RESPONSE_TIME))
                .show("Redirect GID", info.get(ClassPortInfo.REDIRECT_GID))
                .format(
                        "Redirect TC/SL/FL",
                        "0x%08X",
                        packed(
                                info,
                                List.of(
                                        ClassPortInfo.REDIRECT_TRAFFIC_CLASS,
                                        ClassPortInfo.REDIRECT_SL,
                                        ClassPortInfo.REDIRECT_FLOW_LABEL)))
                .show("Redirect LID", info.get(ClassPortInfo.REDIRECT_LID))
                .format("Redirect PKey", "0x%04X", info.get(ClassPortInfo.REDIRECT_P_KEY))
                .format("Redirect QP", "0x%08X", info.get(ClassPortInfo.REDIRECT_QP))
                .format("Redirect QKey", "0x%08X", info.get(ClassPortInfo.REDIRECT_Q_KEY))
                .show("Trap GID", info.get(ClassPortInfo.TRAP_GID))
                .format(
                        "Trap TC/SL/FL",
                        "0x%08X",
                        packed(
                                info,
                                List.of(
                                        ClassPortInfo.TRAP_TRAFFIC_CLASS,
                                        ClassPortInfo.TRAP_SL,
                                        ClassPortInfo.TRAP_FLOW_LABEL)))
                .show("Trap LID", info.get(ClassPortInfo.TRAP_LID))
                .format("Trap PKey", "0x%04X", info.get(ClassPortInfo.TRAP_P_KEY))
                .format(
                        "Trap HL/QP",
                        "0x%08X",
                        packed(info, List.of(ClassPortInfo.TRAP_HOP_LIMIT, ClassPortInfo.TRAP_QP)))
                .format("Trap QKey", "0x%08X", info.get(ClassPortInfo.TRAP_Q_KEY))
                .text();
    }
}
