package org.madrigal.console.ib.internal.node;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.api.Request;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MixedRoute;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "ib:ibportstate",
        description = {
            "Show a port's state and rates, or change them (admin role).",
            "",
            "Actions: query, enable, disable, on, off, reset, down, arm, active.",
            "Settings, each with a value: speed, espeed, fdr10, width, vls, mtu, lid, smlid, lmc, mkey, mkeylease, mkeyprot.",
            ""
        })
public final class PortStateCommand extends IbCommand {

    @Parameters(index = "0", paramLabel = ADDRESS, description = ANY_ADDRESS)
    private String address = "";

    @Parameters(index = "1", paramLabel = "<port>", description = "The port number.")
    private String port = "";

    @Parameters(index = "2..*", paramLabel = "<op>", description = "An action, and settings.")
    private List<String> words = new ArrayList<>();

    private final Map<String, Object> data = new LinkedHashMap<>();

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals("<op>") ? PortOrders.words() : super.candidates(argument);
    }

    @Override
    protected void run() throws IOException, InterruptedException {
        PortOrders orders = PortOrders.parse(words);
        if (orders.changeAnything()) {
            requireAdmin("changing a port");
        }
        int number = Numbers.parsePort(port);
        var node = new RemoteNode(this, target(address));
        PortView view = PortView.read(node, node.infoWithPort(number), number, node.target());
        if (orders.touchKeys() && !view.isEndPort()) {
            throw new CommandFailure("a switch has its M_Key on port 0");
        }
        if (orders.settings().containsKey(PortOrders.Setting.FDR10) && view.vendor() == null) {
            throw new CommandFailure(node.target() + " is not a device that is known to have FDR10");
        }
        show(
                "port",
                (orders.changeAnything() ? "Initial " : "") + (view.onSwitch() ? "Switch" : "CA/RT") + " PortInfo:",
                view.answer(options.showKeys));
        if (orders.changeAnything()) {
            change(node.target().destination(), view, orders);
        } else if (!view.isEndPort() && view.info().state() == PortState.ACTIVE) {
            showPeer(node.target(), view);
        }
        printJson(data);
    }

    private void change(Destination node, PortView view, PortOrders orders) throws InterruptedException {
        if (orders.action() == PortOrders.Action.ON && view.info().physicalState() != PhysicalState.DISABLED) {
            say("Port is already in enable state");
            return;
        }
        if (orders.action().physicalState == PhysicalState.DISABLED) {
            say("Disable may be irreversible");
        }
        MlnxExtPortInfo vendor = view.vendor();
        if (vendor != null && orders.settings().containsKey(PortOrders.Setting.FDR10)) {
            MlnxExtPortInfo set = ask(
                    Request.set(orders.applyTo(vendor)).modifier(view.number()).to(node));
            show("afterMlnxExtPortInfo", "\nAfter MLNXExtendedPortInfo set:", view.answer(set));
        }
        long modifier = view.number() | (view.hasExtendedSpeeds() ? RemoteNode.EXTENDED_SPEEDS_UNDERSTOOD : 0);
        PortInfo set =
                ask(Request.set(orders.applyTo(view.info())).modifier(modifier).to(node));
        show("after", "\nAfter PortInfo set:", view.with(set).answer(options.showKeys));
    }

    /** Asks by a directed route all the way, since not every fabric takes one that starts at a LID. */
    private void showPeer(Target target, PortView near) throws IOException, InterruptedException {
        var behind = new Target(tracer().locate(target.destination()).route().then(near.number()));
        Target shownAs = target.destination() instanceof Lid lid
                ? new Target(new MixedRoute(lid, DirectedRoute.of(near.number()), local().lid()))
                : behind;
        var node = new RemoteNode(this, behind);
        NodeInfo identity = node.info();
        PortView peer = PortView.read(node, identity, identity.get(NodeInfo.LOCAL_PORT), shownAs);
        show("peer", "Peer PortInfo:", peer.answer(options.showKeys));
        near.shortfalls(peer).forEach(this::warn);
    }

    private void show(String key, String heading, Answer answer) {
        data.put(key, answer.data());
        printText(heading + "\n" + answer.text());
    }

    private void say(String line) {
        printText(line + "\n");
    }
}
