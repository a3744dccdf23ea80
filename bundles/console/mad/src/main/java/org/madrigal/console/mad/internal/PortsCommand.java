package org.madrigal.console.mad.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Printable;
import org.madrigal.wire.smp.NodeInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "mad:ports", description = "List the configured ports, and how often each was opened.")
public final class PortsCommand extends ConsoleCommand {
    @Override
    protected void run() throws Exception {
        List<Port> ports =
                service(Platform.class).ports().stream().map(Port::of).toList();
        report(ports, () -> {
            table(
                    List.of("URI", "State", "Opens", "Device", "Link", "LID", "SM LID", "Port GUID", "Node"),
                    ports,
                    Port::cells);
            ports.stream()
                    .filter(port -> port.problem() != null)
                    .forEach(port -> out().println(Printable.of(port.uri() + ": " + port.problem())));
        });
    }

    record Port(
            String uri,
            String state,
            int opens,
            boolean simulated,
            int attachedPorts,
            @Nullable String problem,
            @Nullable Local local) {
        static Port of(PortReport report) {
            return new Port(
                    report.uri(),
                    Text.word(report.state()),
                    report.opens(),
                    report.simulated(),
                    report.attachedPorts(),
                    report.problem().orElse(null),
                    report.local().map(Local::of).orElse(null));
        }

        List<?> cells() {
            String shown = simulated ? state + ", simulated" : state;
            return local == null
                    ? List.of(uri, shown, opens)
                    : List.of(
                            uri,
                            shown,
                            opens,
                            local.device() + "/" + local.port(),
                            local.state(),
                            local.lid(),
                            local.smLid(),
                            local.portGuid(),
                            local.nodeName());
        }
    }

    record Local(String device, int port, String state, int lid, int smLid, Guid portGuid, String nodeName) {
        static Local of(LocalPort local) {
            return new Local(
                    local.device(),
                    local.number(),
                    Text.word(local.state()),
                    local.lid().value(),
                    local.smLid().value(),
                    local.node().get(NodeInfo.PORT_GUID),
                    local.nodeName());
        }
    }
}
