package org.madrigal.console.ib.internal.counters;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Request;
import org.madrigal.client.pm.NodeCounters;
import org.madrigal.client.pm.PerformanceClient;
import org.madrigal.client.pm.internal.errors.ErrorDetails;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "ib:perfquery",
        description = "Read or reset the counters of a port.",
        footer = {
            "",
            "Examples:",
            "  perfquery                    the local port",
            "  perfquery -x 32 1            64-bit counters of LID 32, port 1",
            "  perfquery -a 32              the sum of all its ports",
            "  perfquery -l 32 1-10         each of ports 1 to 10",
            "  perfquery -R 32 2 0x0fff     reset the error counters of port 2"
        })
@Unsupported("--Direct")
public final class PerfQueryCommand extends IbCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = ADDRESS,
            description = ROUTED_ADDRESS + " By default the local port.")
    private @Nullable String address;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "<ports>",
            description = "Such as 1, 1-10 or 1,4,8; 255 is all.")
    private @Nullable String portList;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "<mask>",
            description = "The counters to reset: CounterSelect, and above it CounterSelect2.")
    private long mask;

    @Option(
            names = {"-x", "--extended"},
            description = "Use the 64-bit counters.")
    private boolean extended;

    @Option(
            names = {"-E", "--rcverr"},
            description = "Use the causes of PortRcvErrors.")
    private boolean receiveErrors;

    @Option(
            names = {"-D", "--xmtdisc"},
            description = "Use the causes of PortXmitDiscards.")
    private boolean discards;

    @Option(
            names = {"-a", "--all_ports"},
            description = "Show the sum of all ports, or of those given.")
    private boolean sum;

    @Option(
            names = {"-l", "--loop_ports"},
            description = "Show each port by itself.")
    private boolean loop;

    @Option(
            names = {"-r", "--reset_after_read"},
            description = "Reset the counters after reading them (admin role).")
    private boolean resetAfter;

    @Option(
            names = {"-R", "--Reset_only"},
            description = "Reset the counters without reading them (admin role).")
    private boolean resetOnly;

    private final OptionalCounterFlags optional = new OptionalCounterFlags();

    @Override
    protected List<Object> sharedOptions() {
        return Stream.concat(Stream.of(optional.spec()), super.sharedOptions().stream())
                .toList();
    }

    @Override
    protected void run() throws Exception {
        if (resetAfter || resetOnly) {
            requireAdmin("resetting counters");
        }
        if (mask >>> Integer.SIZE != 0 && optional.chosen().isEmpty()) {
            throw new CommandFailure("a reset mask has at most 32 bits");
        }
        List<Integer> ports = askedPorts();
        Target target = address == null ? new Target(reachable(local().lid())) : target(address);
        if (portList == null && !sum && address != null && isName(address)) {
            NodeInfo named = new RemoteNode(this, target).get(NodeInfo.TYPE, 0);
            ports = List.of(named.nodeType() == NodeType.SWITCH ? 0 : named.get(NodeInfo.LOCAL_PORT));
        }
        NodeCounters node = await(service(PerformanceClient.class).open(fabric(), target.gsi()));
        if (loop && ports.contains(Counter.ALL_PORTS)) {
            ports = await(node.ports());
        }
        if (optional.chosen().isPresent()) {
            var query = new OptionalCounterQuery(
                    this, target, node.capabilities(), optional.chosen().get());
            eachPort(ports, query::read, port -> query.clear(port, mask));
            return;
        }
        if (receiveErrors || discards) {
            ErrorDetails<?> causes = discards ? ErrorDetails.OF_DISCARDS : ErrorDetails.OF_RECEIVE_ERRORS;
            causes(causes, target, ports);
            return;
        }
        if (!resetOnly) {
            show(
                    node,
                    target,
                    sum && !loop ? List.of(ports) : ports.stream().map(List::of).toList());
        }
        if (resetAfter || resetOnly) {
            int selected = resetMask(node.capabilities());
            for (int port : ports) {
                await(extended ? node.clearExtended(port, selected) : node.clearBasic(port, selected));
            }
        }
    }

    private List<Integer> askedPorts() throws InterruptedException {
        if (portList != null) {
            return Arrays.stream(portList.split(",", -1))
                    .flatMap(PerfQueryCommand::range)
                    .distinct()
                    .toList();
        }
        return List.of(address == null ? local().number() : sum ? Counter.ALL_PORTS : 0);
    }

    private static Stream<Integer> range(String text) {
        int dash = text.indexOf('-', 1);
        int first = Numbers.parsePort(dash < 0 ? text : text.substring(0, dash));
        int last = Numbers.parsePort(text.substring(dash + 1));
        if (last < first) {
            throw new CommandFailure("the range of ports " + text + " ends before it starts");
        }
        return IntStream.rangeClosed(first, last).boxed();
    }

    /** Shows the sum of each group of ports. */
    private void show(NodeCounters node, Target target, List<List<Integer>> groups) throws Exception {
        PmCapabilities capabilities = node.capabilities();
        if (extended && !capabilities.extended()) {
            warn(target + " does not say that it has extended counters");
        }
        List<Map<String, ?>> data = new ArrayList<>();
        for (List<Integer> ports : groups) {
            var text = new CounterText(
                    capabilities, target + " port " + (ports.size() == 1 ? ports.get(0) : Counter.ALL_PORTS));
            Answer answer = extended ? text.of(await(node.readExtended(ports))) : text.of(await(node.readBasic(ports)));
            data.add(answer.data());
            printText(answer.text());
        }
        printJson(data);
    }

    private <A extends Attribute<A>> void causes(ErrorDetails<A> causes, Target target, List<Integer> ports)
            throws Exception {
        eachPort(
                ports,
                port -> Answer.of(
                        causes.type().name() + " counters: " + target + " port " + port,
                        Fields.of(ask(Request.get(causes.ofPort(port)).toDefaultPartition(target.gsi())))),
                port -> ask((mask == 0 ? causes.clearing(port) : causes.clearing(port, (int) mask))
                        .toDefaultPartition(target.gsi())));
    }

    private interface PortRequest<T> {
        T send(int port) throws InterruptedException;
    }

    private void eachPort(List<Integer> ports, PortRequest<Answer> read, PortRequest<?> clear)
            throws InterruptedException {
        List<Map<String, ?>> data = new ArrayList<>();
        for (int port : ports) {
            if (!resetOnly) {
                Answer answer = read.send(port);
                data.add(answer.data());
                printText(answer.text());
            }
            if (resetAfter || resetOnly) {
                clear.send(port);
            }
        }
        if (!resetOnly) {
            printJson(data);
        }
    }

    private int resetMask(PmCapabilities capabilities) {
        if (mask != 0) {
            return (int) mask;
        }
        return extended
                ? Arrays.stream(Counter.values())
                        .filter(counter -> counter.isTraffic() || capabilities.keepsExtended(counter))
                        .mapToInt(Counter::extendedSelect)
                        .sum()
                : Arrays.stream(Counter.values())
                        .filter(capabilities::keepsBasic)
                        .mapToInt(Counter::basicSelect)
                        .sum();
    }
}
