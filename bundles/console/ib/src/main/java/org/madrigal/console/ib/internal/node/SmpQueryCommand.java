package org.madrigal.console.ib.internal.node;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MixedRoute;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortInfoExtended;
import org.madrigal.wire.smp.SwitchInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "ib:smpquery",
        description = {
            "Read a subnet management attribute of a node or port.",
            "",
            "Operations, in either case: NodeInfo (NI), NodeDesc (ND), SwitchInfo (SI), GUIDInfo (GI), and with a port number "
                    + "PortInfo (PI), PortInfoExtended (PIE), PKeyTable (PKeys), SL2VLTable (SL2VL), VLArbitration (VLArb), MlnxExtPortInfo (MEPI).",
            ""
        },
        footer = {
            "",
            "Examples:",
            "  smpquery portinfo 3 1                 port 1 of the node with LID 3",
            "  smpquery -G switchinfo 0x2c9000100d051",
            "  smpquery -D nodeinfo 0,1              the neighbour, by directed route",
            "  smpquery -c nodeinfo 6 0,12           to LID 6, then out of its port 12"
        })
public final class SmpQueryCommand extends IbCommand {

    @Parameters(index = "0", paramLabel = "<op>", description = "The operation.")
    private String operation = "";

    @Parameters(index = "1", paramLabel = ADDRESS, description = ANY_ADDRESS)
    private String address = "";

    @Parameters(
            index = "2..*",
            arity = "0..2",
            paramLabel = "<port>",
            description = "The port number. With -c, the route comes before it.")
    private List<String> rest = new ArrayList<>();

    @Option(
            names = {"-c", "--combined"},
            description = "The address is a LID and then a directed route.")
    private boolean combined;

    @Option(
            names = {"-x", "--extended"},
            description = "Tell the port that extended speeds are understood.")
    private boolean extendedSpeeds;

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals("<op>") ? SmpOperation.words() : super.candidates(argument);
    }

    @Override
    protected void run() throws Exception {
        SmpOperation asked = SmpOperation.parse(operation);
        int portAt = combined ? 1 : 0;
        int port = rest.size() > portAt ? Numbers.parsePort(rest.get(portAt)) : 0;
        Answer answer = query(asked, new RemoteNode(this, combined ? combinedTarget() : target(address)), port);
        report(answer.data(), () -> out().print(answer.text()));
    }

    private Target combinedTarget() throws InterruptedException {
        if (rest.isEmpty()) {
            throw new CommandFailure("-c needs a LID and a route, such as 6 0,12");
        }
        Lid start = target(address).gsi().lid();
        DirectedRoute route = DirectedRoute.parse(rest.get(0));
        return new Target(route.hops() == 0 ? start : new MixedRoute(start, route, local().lid()));
    }

    private Answer query(SmpOperation asked, RemoteNode node, int port) throws IOException, InterruptedException {
        String where = node.target() + " port " + port;
        return switch (asked) {
            case NODE_INFO -> Answer.of("Node info: " + node.target(), Fields.of(node.info()));
            case NODE_DESC -> description(node);
            case PORT_INFO -> Answer.of("Port info: " + where, portInfo(node, port));
            case PORT_INFO_EXTENDED -> Answer.of("Port info Extended: " + where, portInfoExtended(node, port));
            case SWITCH_INFO -> Answer.of("Switch info: " + node.target(), Fields.of(node.get(SwitchInfo.TYPE, 0)));
            case MLNX_EXT_PORT_INFO ->
                Answer.of("MLNX ext Port info: " + where, Fields.of(node.get(MlnxExtPortInfo.TYPE, port)));
            case P_KEY_TABLE -> PortTables.partitions(node, port);
            case SL_TO_VL_TABLE -> PortTables.serviceLevels(node, port);
            case VL_ARBITRATION -> PortTables.arbitration(node, port);
            case GUID_INFO -> PortTables.guids(node);
        };
    }

    private Answer description(RemoteNode node) throws IOException, InterruptedException {
        String name = node.name(node.info());
        int dots = Math.max(1, 32 - name.getBytes(StandardCharsets.UTF_8).length);
        return new Answer("Node Description:" + ".".repeat(dots) + name + "\n", Map.of("NodeDesc", name));
    }

    private Fields portInfo(RemoteNode node, int port) throws InterruptedException {
        PortInfo info = node.get(PortInfo.TYPE, extendedSpeeds ? port | RemoteNode.EXTENDED_SPEEDS_UNDERSTOOD : port);
        return Fields.of(info, info.printedFields(), options.showKeys);
    }

    private static Fields portInfoExtended(RemoteNode node, int port) throws InterruptedException {
        if (!PortInfoExtended.isKnownTo(
                node.get(PortInfo.TYPE, node.info().nodeType() == NodeType.SWITCH ? 0 : port))) {
            throw new CommandFailure(node.target() + " has no PortInfoExtended, by its capability masks");
        }
        return Fields.of(node.get(PortInfoExtended.TYPE, port));
    }
}
