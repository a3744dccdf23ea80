package org.madrigal.console.mad.internal;

import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Request;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.PortCommand;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "mad:get", description = "Get any attribute of any class, such as your own agent's, and show the data.")
public final class GetCommand extends PortCommand {
    private static final int BYTES_PER_LINE = 16;

    @Parameters(index = "0", paramLabel = NODE, description = "The LID or name of the node to ask.")
    private String node = "";

    @Parameters(index = "1", paramLabel = "<class>", description = "Such as 0x04, or with an OUI 0x33/0x02cafe.")
    private String madClass = "";

    @Parameters(index = "2", paramLabel = "<attribute>", description = "The attribute ID.")
    private int attribute;

    @Parameters(index = "3", arity = "0..1", paramLabel = "<modifier>", description = "The attribute modifier.")
    private long modifier;

    @Option(names = "--class-version", paramLabel = "<n>", description = "By default 2 for the SA, else 1.")
    private @Nullable Integer version;

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "<ms>",
            description = "How long each of three tries waits. By default 2000.")
    private int timeoutMillis = 2000;

    @Option(names = "--text", description = "Show the data as UTF-8 text, up to the first NUL.")
    private boolean asText;

    @Override
    protected void run() throws Exception {
        // Any class's data can hold a key, and a vendor's Get can do anything.
        requireAdmin("sending a raw MAD");
        Mad mad = Mad.builder(madClass(), Method.GET, attribute)
                .modifier(modifier)
                .build();
        Payload data = await(port().send(Request.of(mad)
                .to(lid(node))
                .within(Duration.ofMillis(timeoutMillis))
                .decoding(response -> response.mad().data())));

        if (asText) {
            String text = Text.of(data);
            report(Map.of("text", text), () -> out().println(Printable.of(text)));
        } else {
            report(Map.of("hex", data.toHex()), () -> dump(data.toByteArray()));
        }
    }

    private MadClass madClass() {
        String[] parts = madClass.split("/", 2);
        int id = Numbers.parseInt(parts[0]);
        int usualVersion = id == MadClass.SA.id() ? MadClass.SA.version() : 1;
        var parsed = new MadClass(
                id, version == null ? usualVersion : version, parts.length == 2 ? Numbers.parseInt(parts[1]) : 0);
        if (parsed.hasOui() && parts.length == 1) {
            throw new CommandFailure("class " + madClass + " needs its OUI, as in " + madClass + "/0x001405");
        }
        return parsed;
    }

    private void dump(byte[] bytes) {
        for (int at = 0; at < bytes.length; at += BYTES_PER_LINE) {
            int end = Math.min(bytes.length, at + BYTES_PER_LINE);
            out().printf("%04x  %s%n", at, HexFormat.ofDelimiter(" ").formatHex(bytes, at, end));
        }
    }
}
