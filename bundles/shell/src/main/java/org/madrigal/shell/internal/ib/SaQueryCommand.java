package org.madrigal.shell.internal.ib;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.shell.internal.Unsupported;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.GuidInfoRecord;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.LinearForwardingRecord;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.McMemberRecord;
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
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Parameters;

@Command(
        name = "saquery",
        description = "Ask the subnet administrator for records: by default, for those of the nodes.",
        footer = {
            "",
            "Records, their short names and what can follow them. A node's name can stand for a LID.",
            SaRecord.USAGE
        })
@Unsupported({"--Direct", "--Guid", "--Lid"})
final class SaQueryCommand extends SaCommand {
    private static final long IS_SM_DISABLED = 1 << 10;

    private final SaMode mode = new SaMode();
    private final SaFilters filters = new SaFilters();
    private final List<Map<String, Object>> data = new ArrayList<>();

    @Parameters(
            paramLabel = ADDRESS,
            description = "A record, then what picks among them; or a flag's name, LID or GUID.")
    private List<String> arguments = List.of();

    record Result(List<Map<String, Object>> records, boolean mayBeCut) {}

    @Override
    protected List<Object> sharedOptions() {
        return Stream.concat(Stream.of(mode, filters), super.sharedOptions().stream())
                .toList();
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        List<String> names = super.candidates(argument);
        return argument.isPositional()
                ? Stream.concat(Arrays.stream(SaRecord.values()).map(SaRecord::title), names.stream())
                        .toList()
                : names;
    }

    @Override
    protected void run() throws Exception {

        switch (mode.listing) {
            case RECORDS -> records();
            case NODES ->
                show(
                        argument().isEmpty() ? table(Query.of(NodeRecord.TYPE)) : named(),
                        node -> SaText.node(node, name(node)));
            case ADAPTERS -> adapters();
            case LIDS -> show(named(), node -> node.get(NodeRecord.LID) + "\n");
            case FIRST_LID -> show(named().subList(0, 1), node -> node.get(NodeRecord.LID) + "\n");
            case GUIDS -> show(named(), node -> node.get(NodeRecord.NODE_INFO).get(NodeInfo.PORT_GUID) + "\n");
            case NAME_OF_LID -> show(nodesWith(NodeRecord.LID, Lid.parse(required("LID"))), node -> name(node) + "\n");
            case NAME_OF_GUID ->
                show(
                        nodesWith(NodeRecord.NODE_INFO.field(NodeInfo.PORT_GUID), Guid.parse(required("GUID"))),
                        node -> name(node) + "\n");
            case MANAGERS -> managers();
            case GROUPS -> show(table(Query.of(McMemberRecord.TYPE)), SaClientText::group);
            case MEMBERS -> members();
        }
        report(new Result(data, !cut.isEmpty()), () -> {});
        cut.forEach(type ->
                warn("the table of " + type + "s may be cut short: it fills the one packet that came, as on ibsim"));
    }

    private void records() throws InterruptedException {
        Optional<SaRecord> flagged = Optional.ofNullable(filters.asksForPath() ? SaRecord.PR : mode.record);
        Optional<SaRecord> typed =
                flagged.isPresent() ? Optional.empty() : argument().flatMap(SaRecord::named);
        arguments = arguments.subList(typed.isPresent() ? 1 : 0, arguments.size());
        boolean keys = options.showKeys;
        switch (flagged.or(() -> typed).orElse(SaRecord.NR)) {
            case CPI -> show(List.of(classPortInfo()), SaText::classPortInfo);
            case NR -> show(picked(NodeRecord.TYPE, NodeRecord.LID, List.of()), node -> SaText.node(node, name(node)));
            case PIR ->
                show(
                        picked(
                                PortInfoRecord.TYPE,
                                PortInfoRecord.LID,
                                List.of(PortInfoRecord.PORT, PortInfoRecord.OPTIONS)),
                        port -> SaText.port(port, keys));
            case SL2VL ->
                show(
                        picked(
                                SlToVlRecord.TYPE,
                                SlToVlRecord.LID,
                                List.of(SlToVlRecord.IN_PORT, SlToVlRecord.OUT_PORT)),
                        SaTableText::lanes);
            case PKTR ->
                show(
                        picked(PKeyRecord.TYPE, PKeyRecord.LID, List.of(PKeyRecord.PORT, PKeyRecord.BLOCK)),
                        SaTableText::pKeys);
            case VLAR ->
                show(
                        picked(
                                VlArbitrationRecord.TYPE,
                                VlArbitrationRecord.LID,
                                List.of(VlArbitrationRecord.PORT, VlArbitrationRecord.BLOCK)),
                        SaTableText::arbitration);
            case IIR -> show(table(subscriptions()), record -> SaClientText.subscription(record, keys));
            case LR -> show(table(links()), SaTableText::link);
            case SR -> show(table(Query.of(ServiceRecord.TYPE)), service -> SaClientText.service(service, keys));
            case PR -> show(table(paths()), SaText::path);
            case MCMR -> show(table(filters.members()), SaClientText::membership);
            case LFTR ->
                show(
                        picked(
                                LinearForwardingRecord.TYPE,
                                LinearForwardingRecord.LID,
                                List.of(LinearForwardingRecord.BLOCK)),
                        SaTableText::linear);
            case MFTR ->
                show(
                        picked(
                                MulticastForwardingRecord.TYPE,
                                MulticastForwardingRecord.LID,
                                List.of(MulticastForwardingRecord.POSITION, MulticastForwardingRecord.BLOCK)),
                        SaTableText::multicast);
            case GIR ->
                show(
                        picked(GuidInfoRecord.TYPE, GuidInfoRecord.LID, List.of(GuidInfoRecord.BLOCK)),
                        SaTableText::guids);
            case SWIR -> {
                ClassPortInfo administrator = classPortInfo();
                show(
                        picked(SwitchInfoRecord.TYPE, SwitchInfoRecord.LID, List.of()),
                        record -> SaText.switchInfo(record, administrator));
            }
            case SMIR ->
                show(picked(SmInfoRecord.TYPE, SmInfoRecord.LID, List.of()), manager -> SaText.manager(manager, keys));
        }
    }

    private void adapters() throws InterruptedException {
        List<NodeRecord> nodes = table(Query.of(NodeRecord.TYPE));
        print("   LID \"name\"\n================\n");
        show(
                nodes.stream()
                        .filter(node -> node.get(NodeRecord.NODE_INFO).nodeType() == NodeType.CA)
                        .toList(),
                node -> String.format(
                        Locale.ROOT, "%6d  \"%s\"\n", node.get(NodeRecord.LID).value(), name(node)));
    }

    private void managers() throws InterruptedException {
        Query<PortInfoRecord> ports = Query.of(PortInfoRecord.TYPE).modifier(PortInfoRecord.CAPABILITY_SUBSET);
        Field<PortInfoRecord, Long> capabilities = PortInfoRecord.PORT_INFO.field(PortInfo.CAPABILITY_MASK);
        List<PortInfoRecord> running = table(ports.where(capabilities, PortInfo.IS_SM));
        List<PortInfoRecord> disabled = table(ports.where(capabilities, IS_SM_DISABLED));
        print("IsSM ports\n");
        show(running, SaText::managerPort);
        print("\nIsSMdisabled ports\n");
        show(disabled, SaText::managerPort);
    }

    private void members() throws InterruptedException {
        Query<McMemberRecord> all = Query.of(McMemberRecord.TYPE);
        Optional<Lid> mlid = argument().map(Lid::parse);
        List<McMemberRecord> members =
                table(mlid.map(lid -> all.where(McMemberRecord.MLID, lid)).orElse(all));
        Map<Long, String> names = new HashMap<>();
        // An untrusted caller is told of no members.
        if (members.stream()
                .anyMatch(member -> !member.get(McMemberRecord.PORT_GID).equals(Gid.ZERO))) {
            table(Query.of(NodeRecord.TYPE))
                    .forEach(node -> names.putIfAbsent(
                            node.get(NodeRecord.NODE_INFO)
                                    .get(NodeInfo.PORT_GUID)
                                    .value(),
                            name(node)));
        }
        show(members, member -> {
            String name = names.getOrDefault(member.get(McMemberRecord.PORT_GID).interfaceId(), "<unknown>");
            return mlid.isPresent() ? SaClientText.memberLine(member, name) : SaClientText.member(member, name);
        });
    }

    private Query<InformInfoRecord> subscriptions() {
        Query<InformInfoRecord> all = Query.of(InformInfoRecord.TYPE);
        return argument()
                .map(gid -> all.where(InformInfoRecord.SUBSCRIBER, Gid.parse(gid)))
                .orElse(all);
    }

    private Query<LinkRecord> links() throws InterruptedException {
        Query<LinkRecord> from = pick(
                Query.of(LinkRecord.TYPE), argument().orElse(""), LinkRecord.FROM_LID, List.of(LinkRecord.FROM_PORT));
        return pick(from, arguments.size() > 1 ? arguments.get(1) : "", LinkRecord.TO_LID, List.of(LinkRecord.TO_PORT));
    }

    private Query<PathRecord> paths() throws InterruptedException {
        Query<PathRecord> from = pick(filters.paths(), filters.source, PathRecord.SLID, List.of());
        return pick(from, filters.destination, PathRecord.DLID, List.of());
    }

    private <A extends Attribute<A>> List<A> picked(AttributeType<A> type, Field<A, Lid> lid, List<IntField<A>> numbers)
            throws InterruptedException {
        return table(pick(Query.of(type), argument().orElse(""), lid, numbers));
    }

    private List<NodeRecord> named() throws InterruptedException {
        return named(required("name"));
    }

    private <A extends Attribute<A>> void show(List<A> records, Function<A, String> text) {
        for (A record : records) {
            if (json()) {
                data.add(Fields.of(record, record.type().fields(), options.showKeys)
                        .data());
            } else {
                out().print(text.apply(record));
            }
        }
    }

    private void print(String heading) {
        if (!json()) {
            out().print(heading);
        }
    }

    private Optional<String> argument() {
        return arguments.stream().findFirst();
    }

    private String required(String what) {
        return argument()
                .orElseThrow(() -> new CommandFailure("this flag needs a node's " + what + " as the argument"));
    }
}
