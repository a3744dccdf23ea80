package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.counters.PerfQueryCommand;
import org.madrigal.console.ib.internal.node.SmInfoCommand;
import org.madrigal.console.ib.internal.node.SmpQueryCommand;
import org.madrigal.console.ib.internal.routes.RouteCommand;
import org.madrigal.console.ib.internal.routes.TraceCommand;
import org.madrigal.console.ib.internal.sa.SaQueryCommand;
import org.madrigal.console.ib.internal.topology.IbnetdiscoverCommand;
import org.madrigal.embedded.Madrigal;

/** Runs a command line with Madrigal's command, and with the tool of infiniband-diags on the same port. */
record StockTools(IbLab lab, Madrigal madrigal) {
    private static final Map<String, Class<? extends ConsoleCommand>> COMMANDS = Map.of(
            "ibnetdiscover", IbnetdiscoverCommand.class,
            "ibroute", RouteCommand.class,
            "ibtracert", TraceCommand.class,
            "perfquery", PerfQueryCommand.class,
            "saquery", SaQueryCommand.class,
            "sminfo", SmInfoCommand.class,
            "smpquery", SmpQueryCommand.class);

    /** Gives the output, which must be the same for both. */
    String agreeOn(String line) throws InterruptedException {
        String ours = steady(line, ours(line));
        assertThat(ours).as(line).isNotBlank().isEqualTo(steady(line, stock(line)));
        return ours;
    }

    String ours(String line) throws InterruptedException {
        String[] words = (line + " ").split(" ", 2);
        return IbLab.console(madrigal).run(COMMANDS.get(words[0]), (IbLab.TIMEOUT + words[1]).strip());
    }

    String stock(String line) {
        var local = IbLab.local(madrigal);
        String options = " -C " + local.device() + " -P " + local.number() + IbLab.TIMEOUT;
        return lab.run((line + " ").replaceFirst(" ", options));
    }

    /** The text without what two runs of the stock tool need not agree on: times, counts of requests and the order of nodes. */
    static String steady(String line, String output) {
        String text = output.replaceAll("(?<=generated on ).*|(?<=activity count )\\d+", "");
        if (!line.startsWith("ibnetdiscover")) {
            return text;
        }
        return Arrays.stream(text.split("(?m)^(?=vendid=)"))
                .map(String::strip)
                .sorted()
                .collect(Collectors.joining("\n"));
    }
}
