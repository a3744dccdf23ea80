package org.madrigal.console.sim.internal;

import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Printable;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "sim:failover", description = "Move the embedded fabric's subnet manager and SA to another node.")
public final class FailoverCommand extends SimCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = NODE,
            description = "Where to: by default the next adapter. Its own node restarts it.")
    private @Nullable String node;

    record Manager(Guid portGuid, String name, int lid) {
        static Manager of(ManagedSubnet subnet) {
            NodeHardware port = subnet.manager()
                    .orElseThrow(() -> new CommandFailure("a real subnet manager has taken over this fabric"));
            NodeInfo info = port.nodeInfo();
            Lid lid = port.portInfo(info.get(NodeInfo.LOCAL_PORT)).get(PortInfo.LID);
            return new Manager(info.get(NodeInfo.PORT_GUID), port.description().text(), lid.value());
        }

        @Override
        public String toString() {
            return (name.isBlank() ? portGuid : name.strip()) + " (LID " + lid + ")";
        }
    }

    record Moved(Manager from, Manager to) {}

    @Override
    protected void run() throws Exception {
        requireAdmin("a failover");
        MadPort port = embedded();
        ManagedSubnet subnet = port.hardware(ManagedSubnet.class)
                .orElseThrow(() -> new CommandFailure(port.uri() + " has no subnet manager of its own"));
        Manager before = Manager.of(subnet);
        if (node == null) {
            subnet.failOver();
        } else {
            subnet.failOver(node(node));
        }
        var moved = new Moved(before, Manager.of(subnet));
        // The port hears of its new manager on its event loop: once this has passed through it, the next command knows.
        await(port.send(Request.of(Request.get(NodeInfo.TYPE).mad())
                        .to(DirectedRoute.LOCAL)
                        .retries(0))
                .handle((answer, failure) -> true));
        report(
                moved,
                () -> out().println(Printable.of(
                        moved.from().equals(moved.to())
                                ? "The subnet manager restarted on " + moved.to()
                                : "The subnet manager moved from " + moved.from() + " to " + moved.to())));
    }
}
