package org.madrigal.console.ib.internal.sa;

import static org.madrigal.console.ib.internal.sa.SaText.WIDTH;
import static org.madrigal.console.ib.internal.stock.Dump.packed;

import java.util.List;
import java.util.stream.Stream;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.Dump;
import org.madrigal.wire.IntField;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.ServiceRecord;

/** The stock saquery's text for the records that the SA's clients make: groups, services and subscriptions. */
final class SaClientText {
    private static final List<IntField<McMemberRecord>> MTU = List.of(McMemberRecord.MTU_SELECTOR, McMemberRecord.MTU);
    private static final List<IntField<McMemberRecord>> RATE =
            List.of(McMemberRecord.RATE_SELECTOR, McMemberRecord.RATE);

    private SaClientText() {}

    static String membership(McMemberRecord record) {
        return new Dump("MCMember Record", WIDTH)
                .show("MGID", record.get(McMemberRecord.MGID))
                .show("PortGid", record.get(McMemberRecord.PORT_GID))
                .lowerHex("qkey", record.get(McMemberRecord.Q_KEY))
                .lowerHex("mlid", record.get(McMemberRecord.MLID).value())
                .lowerHex("mtu", packed(record, MTU))
                .lowerHex("TClass", record.get(McMemberRecord.TRAFFIC_CLASS))
                .lowerHex("pkey", record.get(McMemberRecord.P_KEY))
                .lowerHex("rate", packed(record, RATE))
                .lowerHex(
                        "pkt_life", packed(record, List.of(McMemberRecord.LIFETIME_SELECTOR, McMemberRecord.LIFETIME)))
                .lowerHex("SL", record.get(McMemberRecord.SL))
                .lowerHex("FlowLabel", record.get(McMemberRecord.FLOW_LABEL))
                .lowerHex("HopLimit", record.get(McMemberRecord.HOP_LIMIT))
                .lowerHex("Scope", record.get(McMemberRecord.SCOPE))
                .lowerHex("JoinState", record.get(McMemberRecord.JOIN_STATE))
                .lowerHex("ProxyJoin", record.get(McMemberRecord.PROXY_JOIN))
                .text();
    }

    static String group(McMemberRecord record) {
        return new Dump("MCMemberRecord group", WIDTH)
                .show("MGID", record.get(McMemberRecord.MGID))
                .hex("Mlid", record.get(McMemberRecord.MLID).value())
                .hex("Mtu", packed(record, MTU))
                .hex("pkey", record.get(McMemberRecord.P_KEY))
                .hex("Rate", packed(record, RATE))
                .hex("SL", record.get(McMemberRecord.SL))
                .text();
    }

    static String member(McMemberRecord record, String name) {
        return new Dump("MCMemberRecord member", WIDTH)
                .show("MGID", record.get(McMemberRecord.MGID))
                .hex("Mlid", record.get(McMemberRecord.MLID).value())
                .show("PortGid", record.get(McMemberRecord.PORT_GID))
                .hex("ScopeState", packed(record, List.of(McMemberRecord.SCOPE, McMemberRecord.JOIN_STATE)))
                .hex("ProxyJoin", record.get(McMemberRecord.PROXY_JOIN))
                .show("NodeDescription", name)
                .text();
    }

    static String memberLine(McMemberRecord record, String name) {
        return new Dump(WIDTH)
                .show("PortGid", record.get(McMemberRecord.PORT_GID) + " (" + name + ")")
                .text();
    }

    static String service(ServiceRecord service, boolean showKeys) {
        Dump dump = new Dump("ServiceRecord", WIDTH)
                .show("ServiceID", ServiceRecord.ID.text(service))
                .show("ServiceGID", service.get(ServiceRecord.GID))
                .hex("ServiceP_Key", service.get(ServiceRecord.P_KEY))
                .hex("ServiceLease", service.get(ServiceRecord.LEASE))
                .show("ServiceKey", showKeys ? ServiceRecord.KEY.text(service) : Fields.HIDDEN)
                .show("ServiceName", ServiceRecord.NAME.text(service));
        Stream.of(8, 16, 32)
                .flatMap(width -> ServiceRecord.data(width).stream())
                .forEach(field -> dump.hex(field.name(), service.get(field)));
        ServiceRecord.data(64).forEach(field -> dump.show(field.name(), field.text(service)));
        return dump.text();
    }

    static String subscription(InformInfoRecord record, boolean showKeys) {
        InformInfo inform = record.get(InformInfoRecord.INFORM_INFO);
        boolean generic = inform.get(InformInfo.IS_GENERIC) != 0;
        return new Dump("InformInfoRecord", WIDTH)
                .line("RID")
                .show("SubscriberGID", record.get(InformInfoRecord.SUBSCRIBER))
                .hex("SubscriberEnum", record.get(InformInfoRecord.NUMBER))
                .line("InformInfo dump:")
                .show("gid", inform.get(InformInfo.GID))
                .show("lid_range_begin", inform.get(InformInfo.FIRST_LID))
                .show("lid_range_end", inform.get(InformInfo.LAST_LID))
                .hex("is_generic", inform.get(InformInfo.IS_GENERIC))
                .hex("subscribe", inform.get(InformInfo.SUBSCRIBE))
                .hex("trap_type", inform.get(InformInfo.NOTICE_TYPE))
                .format(generic ? "trap_num" : "dev_id", generic ? "%d" : "0x%X", inform.get(InformInfo.TRAP_NUMBER))
                .format("qpn", showKeys ? "0x%06X" : Fields.HIDDEN, inform.get(InformInfo.QP))
                .hex("resp_time_val", inform.get(InformInfo.RESPONSE_TIME))
                .format(generic ? "node_type" : "vendor_id", "0x%06X", inform.get(InformInfo.PRODUCER_TYPE))
                .text();
    }
}
