package org.madrigal.console.fabric.internal;

import java.util.List;
import java.util.stream.Collectors;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.client.routes.internal.analysis.ForwardingTables;
import org.madrigal.client.routes.internal.analysis.PathUsage;
import org.madrigal.client.routes.internal.analysis.TableReader;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Port;
import org.madrigal.topology.internal.names.HostList;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "fabric:job",
        description =
                "List what may slow a job, on its hosts' adapters and on the links that their routes use, the worst first.")
public final class JobCommand extends WatchingCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "<hosts>",
            description = "A Slurm host list in quotes, such as 'gpu[001-064]'.")
    private List<String> lists = List.of();

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "<count>",
            description = "Show only so many links and findings; 0 for all. Default: 15.")
    private int limit = 15;

    @Override
    void execute() throws Exception {
        List<String> names = HostList.expand(String.join(",", lists));
        Subnet subnet = subnet();
        watch(subnet);
        Snapshot sweep = requireLink(sweep(subnet.sweep()), "no route can be read");
        JobHosts hosts = JobHosts.in(sweep.topology(), names);
        List<Port> usable = hosts.usable(sweep);
        var reader = new TableReader(port(), service(MKeySource.class).keys(), sweep.topology());
        ForwardingTables tables = await(reader.startFor(usable), () -> "Reading the tables");
        if (isCopy()) {
            boolean routedBySimulator = port().hardware(ManagedSubnet.class)
                    .flatMap(ManagedSubnet::manager)
                    .isPresent();
            warn("a dump has no counters"
                    + (routedBySimulator
                            ? ", and its routes are only the simulator's until a subnet manager has run on it"
                            : ""));
        }
        Job job = Job.of(hosts, PathUsage.of(tables, usable), subnet, sweep, isCopy());
        report(job, () -> print(job));
    }

    private void print(Job job) {
        int found = job.hosts() - job.unknownHosts().size();
        line((found < job.hosts() ? found + " of " : "") + count(job.hosts(), "host") + " with "
                + count(job.adapters().size(), "adapter")
                + (job.unusableAdapters().isEmpty()
                        ? ""
                        : ", of which " + job.unusableAdapters().size() + " cannot send,")
                + (found == 1 ? " uses " : " use ")
                + count(job.links(), "link") + " (each direction counts); "
                + job.suspectLinks().size() + " may slow the job");
        if (!job.unknownHosts().isEmpty()) {
            line("No adapter is named for " + listed(job.unknownHosts()));
        }
        if (!job.unusableAdapters().isEmpty()) {
            line("Not reached, or with no active link or LID: "
                    + listed(job.unusableAdapters().stream()
                            .map(AcceptanceText::place)
                            .toList()));
        }
        if (job.missingPaths() > 0) {
            line(count(job.missingPaths(), "path") + " not seen to arrive; see " + job.missingExample());
        }
        if (job.unreadLinks() > 0) {
            line("No rates of counters for " + count(job.unreadLinks(), "link"));
        }
        if (!job.suspectLinks().isEmpty()) {
            out().println();
            table(
                    List.of("From", "To", "Paths", "Demand", "Load", "Errors/s", "Wait/s", "Findings"),
                    first(job.suspectLinks()),
                    JobCommand::cells);
            more(job.suspectLinks());
        }
        if (!job.findings().isEmpty()) {
            out().println();
            table(
                    List.of("Severity", "Finding", "At", "Detail"),
                    first(job.findings()),
                    finding -> List.of(
                            finding.severity(),
                            finding.kind(),
                            AcceptanceText.place(finding.near()),
                            AcceptanceText.detail(finding)));
            more(job.findings());
        }
    }

    private static List<?> cells(JobLink link) {
        return List.of(
                AcceptanceText.place(link.from()),
                AcceptanceText.place(link.to()),
                link.paths(),
                rateCell(link.demand(), "%.0f%%", 100),
                rateCell(link.load(), "%.0f%%", 100),
                rateCell(link.errors(), "%,.1f", 1),
                rateCell(link.waitTicks(), "%,.0f", 1),
                link.findings().stream()
                        .map(finding -> finding.kind() + ": " + AcceptanceText.detail(finding))
                        .collect(Collectors.joining("; ")));
    }

    private <T> List<T> first(List<T> items) {
        return limit <= 0 ? items : items.subList(0, Math.min(limit, items.size()));
    }

    private void more(List<?> items) {
        if (first(items).size() < items.size()) {
            line("and " + (items.size() - limit) + " more; -n 0 lists all");
        }
    }

    private String listed(List<String> names) {
        return String.join(", ", first(names))
                + (first(names).size() < names.size() ? " and " + (names.size() - limit) + " more" : "");
    }

    private void line(String text) {
        out().println(Printable.of(text));
    }
}
