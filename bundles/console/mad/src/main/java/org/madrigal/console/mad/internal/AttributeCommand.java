package org.madrigal.console.mad.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.Fields;
import org.madrigal.console.PortCommand;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Mad;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command on one attribute of one node. */
abstract class AttributeCommand extends PortCommand {
    private static final String ATTRIBUTE = "<attribute>";

    @Parameters(index = "0", paramLabel = NODE, description = "A LID, name, GUID or directed route.")
    private String node = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = ATTRIBUTE,
            description = "[CLASS] ATTRIBUTE [MODIFIER] [FIELD=VALUE...]. A class is a name, a number such as 0x04, or"
                    + " with an OUI 0x33/0x02cafe. It can be left out before an attribute's name.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = {"-y", "--key"},
            paramLabel = "<key>",
            description = "The class's key, such as the M_Key or CC_Key.")
    private @Nullable Long key;

    @Option(
            names = {"-K", "--show_keys"},
            description = "Show the fields that are keys (admin role).")
    private boolean showKeys;

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "<ms>",
            description = "How long each of three tries waits. By default 2000.")
    private int timeoutMillis = 2000;

    private @Nullable Catalog catalog;
    private @Nullable Destination destination;

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals(ATTRIBUTE) ? catalog().names() : super.candidates(argument);
    }

    final Catalog catalog() {
        if (catalog == null) {
            catalog = Catalog.of(services(AttributeTypes.class), this::warn);
        }
        return catalog;
    }

    final AttributeWords words() {
        return AttributeWords.parse(words, catalog());
    }

    final Mad keyed(ClassFormat format, Mad mad) {
        return key == null ? mad : format.withKey(mad, key);
    }

    final <T> T ask(Request<T> request, AttributeType<?> type, long modifier) throws InterruptedException {
        try {
            return send((key == null ? request : request.key(key)).modifier(modifier));
        } catch (MadException e) {
            boolean keyed =
                    type.format().keyOffset().isPresent() && !type.madClass().isSmp();
            if (keyed && e.reason() == MadException.Reason.TIMED_OUT) {
                throw new CommandFailure(e.getMessage() + "; a missing or wrong --key would explain that too", e);
            }
            throw e;
        }
    }

    final <T> T send(Request<T> request) throws InterruptedException {
        if (timeoutMillis <= 0) {
            throw new CommandFailure("a timeout must be at least 1 ms, not " + timeoutMillis);
        }
        if (destination == null) {
            boolean directed = request.mad().madClass().isSmp() && node.matches("0(,\\d+)*");
            destination = directed ? DirectedRoute.parse(node) : lid(node);
        }
        return await(port().send(request.to(destination).within(Duration.ofMillis(timeoutMillis))));
    }

    /** The JSON of a table is a list. */
    final <A extends Attribute<A>> void print(List<A> values) {
        List<Fields> all = values.stream()
                .map(value -> Fields.of(value, value.type().fields(), showKeys))
                .toList();
        List<Map<String, Object>> data = all.stream().map(Fields::data).toList();
        report(
                data.size() == 1 ? data.get(0) : data,
                () -> out().print(all.stream().map(Fields::text).collect(Collectors.joining("\n"))));
    }
}
