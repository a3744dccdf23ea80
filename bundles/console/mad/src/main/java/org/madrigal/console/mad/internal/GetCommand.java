package org.madrigal.console.mad.internal;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Request;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "mad:get",
        description = "Get any attribute of any class: by name as fields, or by number as bytes.",
        footer = {
            "",
            "Examples:",
            "  mad:get leaf4 PortInfo 7                     the modifier is the port",
            "  mad:get leaf4 PM PortCounters PortSelect=7   a field selects the port",
            "  mad:get 3 0x33/0x02cafe 0x10                 bytes (admin role)"
        })
public final class GetCommand extends AttributeCommand {
    private static final int BYTES_PER_LINE = 16;

    @Option(
            names = "--class-version",
            paramLabel = "<n>",
            description = "For bytes. By default 2 for the SA, else 1, unless the class is published.")
    private @Nullable Integer version;

    @Option(names = "--text", description = "Show the bytes as UTF-8 text, up to the first NUL.")
    private boolean asText;

    @Override
    protected void run() throws InterruptedException {
        AttributeWords words = words();
        ClassFormat format = words.format();
        if (format != null
                && Catalog.isNumber(words.attribute())
                && words.values().isEmpty()) {
            bytes(format, Numbers.parseInt(words.attribute()), words.modifier());
        } else if (asText || version != null) {
            throw new CommandFailure("--text and --class-version go with a class and an attribute's number");
        } else {
            fields(catalog().find(format, words.attribute()), words);
        }
    }

    private <A extends Attribute<A>> void fields(AttributeType<A> type, AttributeWords words)
            throws InterruptedException {
        if (!words.values().isEmpty() && !type.madClass().equals(MadClass.PM)) {
            // A vendor's Get can carry an order, as a register write does.
            requireAdmin("sending fields in a Get");
        }
        Request<A> request = words.values().isEmpty() ? Request.get(type) : Request.get(words.selector(type));
        print(ask(request.decoding(response -> records(type, response.mad())), type, words.modifier()));
    }

    /** Only an RMPP message has a length, and so can be a table. */
    private static <A extends Attribute<A>> List<A> records(AttributeType<A> type, Mad response) {
        int length = response.length() - type.format().dataOffset();
        return response.isRmpp() && length % type.size() == 0 ? type.readTable(response) : List.of(type.read(response));
    }

    private void bytes(ClassFormat format, int attribute, long modifier) throws InterruptedException {
        // Any class's data can hold a key.
        requireAdmin("sending a raw MAD");
        MadClass usual = format.madClass();
        MadClass madClass = version == null ? usual : new MadClass(usual.id(), version, usual.oui());
        Mad mad =
                Mad.builder(madClass, Method.GET, attribute).modifier(modifier).build();
        Payload data = send(Request.of(keyed(format, mad))
                .decoding(response -> response.mad().data()));

        if (asText) {
            String text = Text.of(data);
            report(Map.of("text", text), () -> out().println(Printable.of(text)));
        } else {
            report(Map.of("hex", data.toHex()), () -> dump(data.toByteArray()));
        }
    }

    private void dump(byte[] bytes) {
        for (int at = 0; at < bytes.length; at += BYTES_PER_LINE) {
            int end = Math.min(bytes.length, at + BYTES_PER_LINE);
            out().printf("%04x  %s%n", at, HexFormat.ofDelimiter(" ").formatHex(bytes, at, end));
        }
    }
}
