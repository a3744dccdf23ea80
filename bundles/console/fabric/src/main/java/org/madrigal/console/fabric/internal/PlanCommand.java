package org.madrigal.console.fabric.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.TopologyWriter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "fabric:plan", description = "Compare the cabling with a plan, or save one.")
public final class PlanCommand extends MonitorCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "<action>",
            description = {
                "show: list the differences (the default).",
                "save: take the file, or else the fabric as it is now, as the plan.",
                "export: print the plan as ibnetdiscover would.",
                "delete: compare no more."
            })
    private Action action = Action.show;

    @Parameters(index = "1", arity = "0..1", paramLabel = "<file>", description = "An ibnetdiscover dump, for save.")
    private @Nullable Path file;

    enum Action {
        show,
        save,
        export,
        delete
    }

    record Report(boolean saved, int nodes, int links, List<FindingJson> differences) {}

    @Override
    void execute() throws Exception {
        if (file != null && action != Action.save) {
            throw new CommandFailure("only save takes a file");
        }
        Subnet subnet = subnet();
        switch (action) {
            case show -> show(subnet);
            case save -> save(subnet);
            case export -> export(subnet);
            case delete -> {
                requireAdmin("deleting the plan");
                subnet.deletePlan();
                sweep(subnet.sweepCounters());
                show(subnet);
            }
        }
    }

    private void save(Subnet subnet) throws IOException, InterruptedException {
        requireAdmin("saving a plan");
        if (file == null) {
            subnet.forgetDownCables();
            subnet.savePlan(
                    requireLink(sweep(subnet.sweep()), "no plan was saved").topology());
            sweep(subnet.sweepCounters());
        } else {
            subnet.savePlan(TopologyReader.read(file, this::warn));
            sweep(subnet.sweep());
        }
        show(subnet);
    }

    private void export(Subnet subnet) throws IOException {
        Topology plan = subnet.plan().orElseThrow(() -> new CommandFailure("no plan is saved"));
        var dump = new StringBuilder();
        new TopologyWriter().write(plan, LocalDateTime.now(ZoneId.systemDefault()), dump);
        report(Map.of("dump", dump.toString()), () -> out().print(dump));
    }

    private void show(Subnet subnet) throws IOException, InterruptedException {
        Topology plan = subnet.plan().orElse(null);
        if (plan == null) {
            report(new Report(false, 0, 0, List.of()), () -> out().println("No plan is saved"));
            return;
        }
        List<Finding> differences = latest(subnet).findings().stream()
                .filter(finding -> finding.kind() == Finding.Kind.PLAN_MISMATCH)
                .toList();
        report(new Report(true, plan.nodes().size(), plan.linkCount(), FindingJson.of(differences, subnet)), () -> {
            out().println("The plan has " + plan + "; " + count(differences.size(), "difference"));
            printFindings(differences, subnet);
        });
    }
}
