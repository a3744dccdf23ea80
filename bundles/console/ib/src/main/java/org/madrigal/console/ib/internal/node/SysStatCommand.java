package org.madrigal.console.ib.internal.node;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.madrigal.api.Request;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:ibsysstat", description = "Ask a host that runs Madrigal or ibsysstat -S about itself.")
@Unsupported({"-S", "--Server", "-D", "--Direct"})
public final class SysStatCommand extends IbCommand {
    private static final int SYSSTAT_CLASS = 0x33;

    @Parameters(index = "0", paramLabel = ADDRESS, description = ROUTED_ADDRESS)
    private String address = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "<op>", description = "ping (the default), host or cpu.")
    private Operation operation = Operation.PING;

    @Option(
            names = {"-o", "--oui"},
            paramLabel = "<oui>",
            description = "Use this OUI instead of 0x001405.")
    private int oui = 0x001405;

    enum Operation {
        PING(0x10),
        HOST(0x11),
        CPU(0x12);

        final int attribute;

        Operation(int attribute) {
            this.attribute = attribute;
        }
    }

    @Override
    protected void run() throws Exception {
        String name = Text.word(operation);
        String answer = ask(Request.of(Mad.builder(MadClass.vendor(SYSSTAT_CLASS, oui), Method.GET, operation.attribute)
                        .build())
                .named("sysstat " + name)
                .decoding(response -> Text.of(response.mad().data()))
                .toDefaultPartition(target(address).gsi()));
        boolean ping = operation == Operation.PING;
        report(
                Map.of(name, ping ? true : answer),
                () -> out().println(
                                ping
                                        ? "sysstat ping succeeded"
                                        : Arrays.stream(answer.split("\n", -1))
                                                .map(Printable::of)
                                                .collect(Collectors.joining("\n"))));
    }
}
