package org.madrigal.console.fabric.internal;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.checks.plan.internal.PlanReader;
import org.madrigal.checks.plan.internal.SheetWriter;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyWriter;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PlanKeeper;
import org.madrigal.topology.internal.plan.PlanMatch;
import org.madrigal.topology.internal.plan.PortLabel;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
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
                "export: print the plan as ibnetdiscover would, or write it to the file.",
                "delete: compare no more."
            })
    private Action action = Action.show;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "<file>",
            description = {
                "For save: a sheet as CSV or xlsx, an NDT file, an ibutils topology file or a dump.",
                "For export: a name that ends in .csv or .xlsx makes a sheet, and any other a dump."
            })
    private @Nullable Path file;

    @Option(names = "--csv", description = "For export: a point-to-point sheet in place of a dump.")
    private boolean csv;

    @Option(
            names = "--hca-map",
            split = ",",
            paramLabel = "<port=adapter>",
            description = "For save: the adapter that a host's port stands for, as in 1=mlx5_0,2=mlx5_4.")
    private Map<String, String> hcaMap = new LinkedHashMap<>();

    @Option(
            names = "--covers",
            paramLabel = "<what>",
            description =
                    "For save: which cables are differences though they are not in the plan. With cables none is, with nodes those between its nodes, and with fabric all.")
    private @Nullable Coverage covers;

    enum Action {
        show,
        save,
        export,
        delete
    }

    @Override
    void execute() throws Exception {
        if (file != null && action != Action.save && action != Action.export) {
            throw new CommandFailure("only save and export take a file");
        }
        if ((csv && action != Action.export) || ((covers != null || !hcaMap.isEmpty()) && action != Action.save)) {
            throw new CommandFailure("--csv is for export, and --covers and --hca-map are for save");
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
        keeper(subnet).savePlan(file == null ? fabricAsItIs(subnet) : read(file, subnet));
        sweep(subnet.sweepCounters());
        show(subnet);
    }

    private Plan fabricAsItIs(Subnet subnet) throws InterruptedException {
        subnet.forgetDownCables();
        return Plan.of(
                requireLink(sweep(subnet.sweep()), "no plan was saved").topology(),
                Objects.requireNonNullElse(covers, Coverage.FABRIC));
    }

    private Plan read(Path source, Subnet subnet) throws IOException, InterruptedException {
        Map<String, PortLabel> adapters = PlanReader.hcaMap(hcaMap);
        Plan plan = PlanReader.read(source, this::warn).withHcaMap(adapters);
        PlanMatch match = keeper(subnet).match(plan, sweep(subnet.sweep()).topology());
        List<String> ambiguities = match.ambiguities();
        if (!ambiguities.isEmpty()) {
            ambiguities.stream().skip(1).forEach(further -> warn(source + ": " + further));
            throw new CommandFailure(source + ": " + ambiguities.get(0));
        }
        return plan.with(covers == null ? match.widen(plan.coverage()) : covers);
    }

    private void export(Subnet subnet) throws IOException, InterruptedException {
        Plan plan = keeper(subnet).savedPlan().orElseThrow(() -> new CommandFailure("no plan is saved"));
        if (file == null) {
            String text = csv ? SheetWriter.csv(cables(plan, subnet)) : dump(plan, subnet);
            report(Map.of(csv ? "csv" : "dump", text), () -> out().print(text));
            return;
        }
        String name = file.toString().toLowerCase(Locale.ROOT);
        byte[] bytes = name.endsWith(".xlsx") && !csv
                ? SheetWriter.xlsx(cables(plan, subnet))
                : (csv || name.endsWith(".csv") ? SheetWriter.csv(cables(plan, subnet)) : dump(plan, subnet))
                        .getBytes(StandardCharsets.UTF_8);
        // Unlike those of Files, the exceptions of this stream say what is wrong.
        try (var stream = new FileOutputStream(file.toFile())) {
            stream.write(bytes);
        }
        printJson(Map.of("file", file.toString()));
    }

    private List<Cable> cables(Plan plan, Subnet subnet) throws InterruptedException {
        return plan.dump().isPresent()
                ? plan.cables()
                : keeper(subnet).match(plan, latest(subnet).topology()).cables();
    }

    private String dump(Plan plan, Subnet subnet) throws IOException, InterruptedException {
        if (plan.dump().isEmpty()) {
            // A sheet takes its GUIDs from a sweep.
            latest(subnet);
        }
        var dump = new StringBuilder();
        Topology topology = subnet.plan().orElseThrow(() -> new CommandFailure("no plan is saved"));
        new TopologyWriter().write(topology, LocalDateTime.now(ZoneId.systemDefault()), dump);
        return dump.toString();
    }

    private void show(Subnet subnet) throws InterruptedException {
        Plan plan = keeper(subnet).savedPlan().orElse(null);
        if (plan == null) {
            report(PlanReport.NONE, () -> out().println("No plan is saved"));
            return;
        }
        Snapshot sweep = latest(subnet);
        List<Finding> differences = sweep.findings().stream()
                .filter(finding -> finding.kind() == Finding.Kind.PLAN_MISMATCH)
                .toList();
        PlanMatch match = keeper(subnet).match(plan, sweep.topology());
        match.ambiguities().forEach(ambiguity -> warn("the plan's " + ambiguity));
        PlanReport report = PlanReport.of(plan, match, FindingJson.of(differences, subnet));
        report(report, () -> {
            report.lines().forEach(line -> out().println(Printable.of(line)));
            printFindings(differences, subnet);
        });
    }

    private static PlanKeeper keeper(Subnet subnet) {
        return (PlanKeeper) subnet;
    }
}
