package org.madrigal.console.sim.internal;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.Guid;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "sim:fault",
        description = {
            "Show or change what befalls packets in the embedded fabric.",
            "Chances are in percent. A fault that is not named stays as it is."
        })
public final class FaultCommand extends SimCommand {
    @Option(names = "--loss", paramLabel = "<percent>", description = "The chance that a packet is lost.")
    private @Nullable String loss;

    @Option(names = "--duplicate", paramLabel = "<percent>", description = "The chance that it arrives twice.")
    private @Nullable String duplicate;

    @Option(names = "--reorder", paramLabel = "<percent>", description = "The chance that later ones overtake it.")
    private @Nullable String reorder;

    @Option(names = "--delay", paramLabel = "<time>", description = "How long it is on its way, such as 200us.")
    private @Nullable String delay;

    @Option(names = "--busy", paramLabel = "<percent>", description = "The chance that a request is answered Busy.")
    private @Nullable String busy;

    @Option(names = "--node", paramLabel = NODE, description = "Only for packets to and from this node.")
    private @Nullable String node;

    @Option(names = "--clear", description = "First remove all faults, or with --node that node's.")
    private boolean clear;

    /** @param node null for the whole fabric */
    record Row(
            @Nullable Guid node,
            @Nullable String name,
            double loss,
            double duplicate,
            double reorder,
            double busy,
            long delayNanos) {
        static Row of(@Nullable Guid guid, @Nullable String name, Faults faults) {
            long delay = faults.delay().toNanos();
            return new Row(guid, name, faults.loss(), faults.duplicate(), faults.reorder(), faults.busy(), delay);
        }

        List<?> cells() {
            return Arrays.asList(
                    node == null ? "(all)" : name,
                    node,
                    plain(loss) + "%",
                    plain(duplicate) + "%",
                    plain(reorder) + "%",
                    plain(busy) + "%",
                    delayNanos >= 1e6 ? plain(delayNanos / 1e6) + "ms" : plain(delayNanos / 1e3) + "us");
        }

        private static String plain(double number) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
    }

    @Override
    protected void run() throws Exception {
        FabricControl control = control();
        Guid target = node == null ? null : node(node);
        if (clear || Stream.of(loss, duplicate, reorder, delay, busy).anyMatch(Objects::nonNull)) {
            requireAdmin("injecting faults");
            change(control, target);
        }
        Map<Guid, String> names = control.nodes();
        List<Row> rows = new ArrayList<>(List.of(Row.of(null, null, control.faults())));
        control.nodeFaults().forEach((guid, faults) -> rows.add(Row.of(guid, names.get(guid), faults)));
        report(
                rows,
                () -> table(
                        List.of("Node", "GUID", "Loss", "Duplicate", "Reorder", "Busy", "Delay"), rows, Row::cells));
    }

    private void change(FabricControl control, @Nullable Guid target) {
        if (target != null) {
            control.inject(target, changed(control.nodeFaults().getOrDefault(target, Faults.NONE)));
            return;
        }
        control.inject(changed(control.faults()));
        if (clear) {
            control.nodeFaults().keySet().forEach(guid -> control.inject(guid, Faults.NONE));
        }
    }

    private Faults changed(Faults current) {
        Faults faults = clear ? Faults.NONE : current;
        return faults.withLoss(percent(loss, faults.loss()))
                .withDuplicate(percent(duplicate, faults.duplicate()))
                .withReorder(percent(reorder, faults.reorder()))
                .withBusy(percent(busy, faults.busy()))
                .withDelay(delay == null ? faults.delay() : Faults.parseDelay(delay));
    }

    private static double percent(@Nullable String text, double unchanged) {
        try {
            return text == null ? unchanged : Double.parseDouble(text.replaceFirst("%$", ""));
        } catch (NumberFormatException e) {
            throw new CommandFailure("'" + text + "' is not a percentage such as 2 or 0.5", e);
        }
    }
}
