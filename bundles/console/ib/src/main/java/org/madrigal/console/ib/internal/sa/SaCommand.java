package org.madrigal.console.ib.internal.sa;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.client.sa.SaClient;
import org.madrigal.client.sa.Table;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import picocli.CommandLine.Option;

/** A command that asks the subnet administrator, also for the nodes that its arguments name. */
abstract class SaCommand extends IbCommand {
    private static final Pattern NUMBER = Pattern.compile("\\d+|0[xX]\\p{XDigit}+");
    private static final Pattern LID_AND_NUMBERS = Pattern.compile("(.*?)((?:/(?:" + NUMBER + ")?)*)");

    /** The names of the records whose tables may be cut short. */
    private final Set<String> cut = new LinkedHashSet<>();

    private final List<Map<String, Object>> data = new ArrayList<>();

    @Option(names = "--smkey", paramLabel = "<key>", description = "The SM_Key, which makes the query a trusted one.")
    private long smKey;

    record Result(List<Map<String, Object>> records, boolean mayBeCut) {}

    final <A extends Attribute<A>> List<A> table(Query<A> query) throws InterruptedException {
        Table<A> table = await(service(SaClient.class).table(fabric(), query.key(smKey)), () -> "Waiting for the SA");
        if (table.mayBeCut()) {
            cut.add(query.values().type().name());
        }
        return table.records();
    }

    final ClassPortInfo classPortInfo() throws InterruptedException {
        Query<ClassPortInfo> query =
                Query.of(ClassPortInfo.TYPE.in(MadClass.SA)).key(smKey);
        return await(service(SaClient.class).get(fabric(), query))
                .orElseThrow(() -> new CommandFailure("the subnet administrator has no ClassPortInfo"));
    }

    /** Reads {@code LID/NUMBER/NUMBER}, of which any part can be empty. A name in the LID's place may hold slashes. */
    final <A extends Attribute<A>> Query<A> pick(
            Query<A> query, String text, Field<A, Lid> lid, List<IntField<A>> numbers) throws InterruptedException {
        Matcher parts = LID_AND_NUMBERS.matcher(text);
        if (!parts.matches()) {
            throw new CommandFailure("'" + text + "' is neither a LID nor a name");
        }
        Query<A> picked = parts.group(1).isEmpty() ? query : query.where(lid, lidOf(parts.group(1)));
        List<String> values = List.of(parts.group(2).split("/", -1));
        for (int index = 1; index < Math.min(values.size(), numbers.size() + 1); index++) {
            picked = values.get(index).isEmpty()
                    ? picked
                    : picked.where(numbers.get(index - 1), Numbers.parseInt(values.get(index)));
        }
        return picked;
    }

    /** The nodes with this description, or else those that it means as any other name. At least one. */
    final List<NodeRecord> named(String name) throws InterruptedException {
        Query<NodeRecord> all = Query.of(NodeRecord.TYPE);
        // The SA's own search is quick on a large fabric, and right on ibsim.
        List<NodeRecord> nodes = name.getBytes(StandardCharsets.UTF_8).length > NodeDescription.MAX_BYTES
                ? List.of()
                : table(all.where(NodeRecord.DESCRIPTION, NodeDescription.of(name)));
        if (!nodes.isEmpty()) {
            return nodes;
        }
        List<NodeRecord> every = table(all);
        nodes = every.stream().filter(node -> name.equals(name(node))).toList();
        if (nodes.isEmpty()) {
            nodes = every.stream()
                    .filter(node -> NodeNames.isCalled(name(node), name)
                            || NodeNames.isCalled(
                                    node.get(NodeRecord.DESCRIPTION).text(), name))
                    .toList();
        }
        return some(
                nodes,
                "the name '" + name + "'"
                        + (nodes.isEmpty() && cut.isEmpty()
                                ? NodeNames.suggestions(every.stream().map(this::name), name)
                                : ""));
    }

    /** At least one. */
    final <T> List<NodeRecord> nodesWith(Field<NodeRecord, T> field, T value) throws InterruptedException {
        return some(table(Query.of(NodeRecord.TYPE).where(field, value)), field + " " + value);
    }

    final String name(NodeRecord node) {
        try {
            return nameOf(
                    node.get(NodeRecord.NODE_INFO).get(NodeInfo.NODE_GUID),
                    node.get(NodeRecord.DESCRIPTION).text());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Prints the records, or keeps them for {@link #finish}. */
    final <A extends Attribute<A>> void show(List<A> records, Function<A, String> text) {
        for (A record : records) {
            if (json()) {
                data.add(Fields.of(record, record.type().fields(), options.showKeys)
                        .data());
            } else {
                out().print(text.apply(record));
            }
        }
    }

    final void finish() throws IOException {
        printJson(new Result(data, !cut.isEmpty()));
        cut.forEach(type ->
                warn("the table of " + type + "s may be cut short: it fills the one packet that came, as on ibsim"));
    }

    private List<NodeRecord> some(List<NodeRecord> nodes, String what) {
        if (nodes.isEmpty()) {
            throw new CommandFailure("the subnet administrator lists no node with " + what
                    + (cut.isEmpty() ? "" : ", but its table may be cut short"));
        }
        return nodes;
    }

    private Lid lidOf(String text) throws InterruptedException {
        if (!NUMBER.matcher(text).matches()) {
            List<NodeRecord> nodes = named(text);
            if (nodes.stream().map(this::name).distinct().count() > 1) {
                throw new CommandFailure("'" + text + "' is ambiguous: it fits " + nodes.size()
                        + " ports, which saquery '" + text + "' lists");
            }
            return nodes.get(0).get(NodeRecord.LID);
        }
        Lid lid = Lid.parse(text);
        if (lid.equals(Lid.UNASSIGNED)) {
            throw new CommandFailure("no port has LID 0");
        }
        return lid;
    }
}
