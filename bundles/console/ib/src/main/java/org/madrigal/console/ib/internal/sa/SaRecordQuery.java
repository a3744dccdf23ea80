package org.madrigal.console.ib.internal.sa;

import java.util.List;
import java.util.Optional;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.GuidInfoRecord;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.LinearForwardingRecord;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.MulticastForwardingRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PKeyRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.ServiceRecord;
import org.madrigal.wire.sa.SlToVlRecord;
import org.madrigal.wire.sa.SmInfoRecord;
import org.madrigal.wire.sa.SwitchInfoRecord;
import org.madrigal.wire.sa.VlArbitrationRecord;

/**
 * Asks for and shows one kind of record, as saquery does when it is given a record's name.
 *
 * @param arguments those after the name, which pick among the records
 */
record SaRecordQuery(SaCommand command, SaFilters filters, List<String> arguments) {
    void show(SaRecord kind) throws InterruptedException {
        boolean keys = command.options.showKeys;
        switch (kind) {
            case CPI -> command.show(List.of(command.classPortInfo()), SaText::classPortInfo);
            case NR ->
                command.show(
                        picked(NodeRecord.TYPE, NodeRecord.LID, List.of()),
                        node -> SaText.node(node, command.name(node)));
            case PIR ->
                command.show(
                        picked(
                                PortInfoRecord.TYPE,
                                PortInfoRecord.LID,
                                List.of(PortInfoRecord.PORT, PortInfoRecord.OPTIONS)),
                        port -> SaText.port(port, keys));
            case SL2VL ->
                command.show(
                        picked(
                                SlToVlRecord.TYPE,
                                SlToVlRecord.LID,
                                List.of(SlToVlRecord.IN_PORT, SlToVlRecord.OUT_PORT)),
                        SaTableText::lanes);
            case PKTR ->
                command.show(
                        picked(PKeyRecord.TYPE, PKeyRecord.LID, List.of(PKeyRecord.PORT, PKeyRecord.BLOCK)),
                        SaTableText::pKeys);
            case VLAR ->
                command.show(
                        picked(
                                VlArbitrationRecord.TYPE,
                                VlArbitrationRecord.LID,
                                List.of(VlArbitrationRecord.PORT, VlArbitrationRecord.BLOCK)),
                        SaTableText::arbitration);
            case IIR -> command.show(command.table(subscriptions()), record -> SaClientText.subscription(record, keys));
            case LR -> command.show(command.table(links()), SaTableText::link);
            case SR ->
                command.show(
                        command.table(Query.of(ServiceRecord.TYPE)), service -> SaClientText.service(service, keys));
            case PR -> command.show(command.table(paths()), SaText::path);
            case MCMR -> command.show(command.table(filters.members()), SaClientText::membership);
            case LFTR ->
                command.show(
                        picked(
                                LinearForwardingRecord.TYPE,
                                LinearForwardingRecord.LID,
                                List.of(LinearForwardingRecord.BLOCK)),
                        SaTableText::linear);
            case MFTR ->
                command.show(
                        picked(
                                MulticastForwardingRecord.TYPE,
                                MulticastForwardingRecord.LID,
                                List.of(MulticastForwardingRecord.POSITION, MulticastForwardingRecord.BLOCK)),
                        SaTableText::multicast);
            case GIR ->
                command.show(
                        picked(GuidInfoRecord.TYPE, GuidInfoRecord.LID, List.of(GuidInfoRecord.BLOCK)),
                        SaTableText::guids);
            case SWIR -> {
                ClassPortInfo administrator = command.classPortInfo();
                command.show(
                        picked(SwitchInfoRecord.TYPE, SwitchInfoRecord.LID, List.of()),
                        record -> SaText.switchInfo(record, administrator));
            }
            case SMIR ->
                command.show(
                        picked(SmInfoRecord.TYPE, SmInfoRecord.LID, List.of()),
                        manager -> SaText.manager(manager, keys));
        }
    }

    private Query<InformInfoRecord> subscriptions() {
        Query<InformInfoRecord> all = Query.of(InformInfoRecord.TYPE);
        return argument()
                .map(gid -> all.where(InformInfoRecord.SUBSCRIBER, Gid.parse(gid)))
                .orElse(all);
    }

    private Query<LinkRecord> links() throws InterruptedException {
        Query<LinkRecord> from = command.pick(
                Query.of(LinkRecord.TYPE), argument().orElse(""), LinkRecord.FROM_LID, List.of(LinkRecord.FROM_PORT));
        return command.pick(
                from, arguments.size() > 1 ? arguments.get(1) : "", LinkRecord.TO_LID, List.of(LinkRecord.TO_PORT));
    }

    private Query<PathRecord> paths() throws InterruptedException {
        Query<PathRecord> from = command.pick(filters.paths(), filters.source, PathRecord.SLID, List.of());
        return command.pick(from, filters.destination, PathRecord.DLID, List.of());
    }

    private <A extends Attribute<A>> List<A> picked(AttributeType<A> type, Field<A, Lid> lid, List<IntField<A>> numbers)
            throws InterruptedException {
        return command.table(command.pick(Query.of(type), argument().orElse(""), lid, numbers));
    }

    private Optional<String> argument() {
        return arguments.stream().findFirst();
    }
}
