package org.madrigal.console.sim.internal;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "sim:counter", description = "Show or set a port's counters in the embedded fabric, or make one rise.")
public final class CounterCommand extends SimCommand {
    private static final String COUNTER = "<counter>";

    @Parameters(index = "0", paramLabel = NODE, description = "A node's name or GUID.")
    private String node = "";

    @Parameters(index = "1", paramLabel = "<port>", description = "The port.")
    private int port;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = COUNTER,
            description = "As perfquery names it, such as SymbolErrorCounter. By default, all are shown.")
    private @Nullable String name;

    @Parameters(index = "3", arity = "0..1", paramLabel = "<value>", description = "Its new value, of up to 64 bits.")
    private @Nullable Long value;

    @Option(
            names = "--rate",
            paramLabel = "<n>",
            description = "Make it rise by this much a second while the link is up; 0 stops that.")
    private @Nullable Double rate;

    @Override
    protected void run() throws Exception {
        FabricControl control = control();
        Guid guid = node(node);
        List<Counter> counters = name == null ? List.of(Counter.values()) : List.of(named(name));
        if (value != null || rate != null) {
            if (name == null) {
                throw new CommandFailure("--rate needs the name of a counter");
            }
            requireAdmin("changing a counter");
            change(control, guid, counters.get(0));
        }
        Map<String, BigInteger> values = new LinkedHashMap<>();
        for (Counter counter : counters) {
            values.put(
                    counter.fieldName(), new BigInteger(Long.toUnsignedString(control.counter(guid, port, counter))));
        }
        report(
                values,
                () -> table(
                        List.of("Counter", "Value"), values.entrySet(), row -> List.of(row.getKey(), row.getValue())));
    }

    private void change(FabricControl control, Guid guid, Counter counter) {
        if (rate != null) {
            control.raiseCounter(guid, port, counter, rate);
        }
        if (value != null) {
            control.setCounter(guid, port, counter, value);
        }
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals(COUNTER)
                ? Arrays.stream(Counter.values()).map(Counter::fieldName).toList()
                : super.candidates(argument);
    }

    private static Counter named(String name) {
        return Counter.named(name)
                .orElseThrow(() -> new CommandFailure(
                        "there is no counter '" + name + "'; leave the name out to see all of them"));
    }
}
