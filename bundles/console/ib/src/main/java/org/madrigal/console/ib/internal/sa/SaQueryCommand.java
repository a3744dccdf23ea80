package org.madrigal.console.ib.internal.sa;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "ib:saquery",
        description = "Ask the subnet administrator for records: by default, for those of the nodes.",
        footer = {
            "",
            "Records, their short names and what can follow them. A node's name can stand for a LID.",
            SaRecord.USAGE
        })
@Unsupported({"--Direct", "--Guid", "--Lid"})
public final class SaQueryCommand extends SaCommand {
    private static final long IS_SM_DISABLED = 1 << 10;

    private final SaMode mode = new SaMode();
    private final SaFilters filters = new SaFilters();

    @Parameters(
            paramLabel = ADDRESS,
            description = "A record, then what picks among them; or a flag's name, LID or GUID.")
    private List<String> arguments = List.of();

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
        finish();
    }

    private void records() throws InterruptedException {
        Optional<SaRecord> flagged = Optional.ofNullable(filters.asksForPath() ? SaRecord.PR : mode.record);
        Optional<SaRecord> typed =
                flagged.isPresent() ? Optional.empty() : argument().flatMap(SaRecord::named);
        new SaRecordQuery(this, filters, arguments.subList(typed.isPresent() ? 1 : 0, arguments.size()))
                .show(flagged.or(() -> typed).orElse(SaRecord.NR));
    }

    private void adapters() throws InterruptedException {
        List<NodeRecord> nodes = table(Query.of(NodeRecord.TYPE));
        printText("   LID \"name\"\n================\n");
        show(
                nodes.stream()
                        .filter(node -> node.get(NodeRecord.NODE_INFO).nodeType() == NodeType.CA)
                        .toList(),
                node -> Text.format("%6d  \"%s\"\n", node.get(NodeRecord.LID).value(), name(node)));
    }

    private void managers() throws InterruptedException {
        Query<PortInfoRecord> ports = Query.of(PortInfoRecord.TYPE).modifier(PortInfoRecord.CAPABILITY_SUBSET);
        Field<PortInfoRecord, Long> capabilities = PortInfoRecord.PORT_INFO.field(PortInfo.CAPABILITY_MASK);
        List<PortInfoRecord> running = table(ports.where(capabilities, PortInfo.IS_SM));
        List<PortInfoRecord> disabled = table(ports.where(capabilities, IS_SM_DISABLED));
        printText("IsSM ports\n");
        show(running, SaText::managerPort);
        printText("\nIsSMdisabled ports\n");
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

    private List<NodeRecord> named() throws InterruptedException {
        return named(required("name"));
    }

    private Optional<String> argument() {
        return arguments.stream().findFirst();
    }

    private String required(String what) {
        return argument()
                .orElseThrow(() -> new CommandFailure("this flag needs a node's " + what + " as the argument"));
    }
}
