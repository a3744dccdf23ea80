package org.madrigal.console.ib.internal.node;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.api.internal.hardware.Adapters;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.wire.Printable;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:ibstat", description = "Show the local devices and their ports.")
@Unsupported({"-z", "--config", "-d", "--debug", "-V", "--version"})
public final class IbstatCommand extends ConsoleCommand {
    @Option(
            names = {"-l", "--list_of_cas"},
            description = "List the devices' names.")
    private boolean namesOnly;

    @Option(
            names = {"-s", "--short"},
            description = "Leave out the ports.")
    private boolean noPorts;

    @Option(
            names = {"-p", "--port_list"},
            description = "List the ports' GUIDs.")
    private boolean guidsOnly;

    @Option(
            names = {"-v", "--verbose"},
            description = "Accepted for scripts: there is no more to say.")
    boolean verbose;

    @Parameters(index = "0", arity = "0..1", paramLabel = "<ca_name>", description = "One device, by name.")
    private @Nullable String device;

    @Parameters(index = "1", arity = "0..1", paramLabel = "<portnum>", description = "One of its ports.")
    private @Nullable Integer portNumber;

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals("<ca_name>")
                ? services(MadPort.class).stream()
                        .flatMap(port -> port.local().map(LocalPort::device).stream())
                        .distinct()
                        .toList()
                : super.candidates(argument);
    }

    @Override
    protected void run() throws Exception {
        List<Adapter> all = adapters();
        List<Adapter> chosen = all.stream()
                .filter(adapter -> device == null || adapter.name().equals(device))
                .toList();
        if (chosen.isEmpty()) {
            throw new CommandFailure(
                    device == null
                            ? "no port is open; see mad:ports"
                            : "there is no device '" + device + "' among "
                                    + all.stream().map(Adapter::name).toList());
        }
        if (guidsOnly) {
            list(chosen.stream()
                    .flatMap(adapter -> adapter.ports().stream().map(Adapter.Port::guid))
                    .filter(guid -> guid.value() != 0));
        } else if (namesOnly) {
            list(chosen.stream().map(Adapter::name));
        } else {
            List<AdapterView> views = chosen.stream()
                    .map(adapter -> AdapterView.of(adapter, ports(adapter)))
                    .toList();
            boolean portAlone = portNumber != null && !noPorts;
            report(views, () -> views.forEach(view -> view.print(out(), portAlone)));
        }
    }

    private void list(Stream<?> items) throws IOException {
        List<String> lines = items.map(Object::toString).toList();
        report(lines, () -> lines.forEach(line -> out().println(Printable.of(line))));
    }

    private List<Adapter.Port> ports(Adapter adapter) {
        if (noPorts || portNumber == null) {
            return noPorts ? List.of() : adapter.ports();
        }
        return List.of(adapter.ports().stream()
                .filter(port -> portNumber.equals(port.number()))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(adapter.name() + " has no port " + portNumber)));
    }

    /** A driver that sees all its devices shows them even while its port is down, which is when ibstat is asked. */
    private List<Adapter> adapters() throws InterruptedException {
        List<Adapter> found = new ArrayList<>();
        Set<Adapters> asked = new HashSet<>();
        for (PortReport report : service(Platform.class).ports()) {
            Optional<Adapters> driver = services(Adapters.class).stream()
                    .filter(service -> report.uri().startsWith(service.scheme() + ":"))
                    .findFirst();
            if (driver.isEmpty()) {
                found.addAll(asked(report));
            } else if (asked.add(driver.get())) {
                try {
                    found.addAll(driver.get().list(this::warn));
                } catch (IOException e) {
                    warn(String.valueOf(e.getMessage()));
                }
            }
        }
        return found;
    }

    /** Any other port is asked about itself. */
    private List<Adapter> asked(PortReport report) throws InterruptedException {
        for (MadPort port : services(MadPort.class)) {
            if (port.uri().equals(report.uri()) && report.local().isPresent()) {
                LocalPort local = report.local().get();
                PortInfo info = await(port.send(Request.get(PortInfo.TYPE).modifier(local.number())));
                return List.of(describe(local, info, report.simulated()));
            }
        }
        return List.of();
    }

    /** What a simulated device lacks reads as it does under ibsim's preload library. */
    private static Adapter describe(LocalPort local, PortInfo info, boolean simulated) {
        LinkSpeed speed = LinkSpeed.active(info, info);
        double perLane = speed.extendedCode() == 0 && speed.extendedCode2() == 0
                ? speed.signalGbps()
                : Math.round(speed.dataGbps());
        var port = new Adapter.Port(
                local.number(),
                info.state(),
                info.physicalState(),
                perLane * LinkWidth.active(info).lanes(),
                false,
                info.get(PortInfo.LID),
                info.get(PortInfo.LMC),
                info.get(PortInfo.SM_LID),
                info.get(PortInfo.CAPABILITY_MASK),
                local.gid(),
                simulated ? "IB" : "InfiniBand");
        NodeInfo node = local.node();
        return new Adapter(
                local.device(),
                node.nodeType(),
                simulated ? "simulator" : "",
                simulated ? "1" : "",
                Long.toHexString(node.get(NodeInfo.REVISION)),
                node.get(NodeInfo.NODE_GUID),
                node.get(NodeInfo.SYSTEM_GUID),
                List.of(port));
    }
}
