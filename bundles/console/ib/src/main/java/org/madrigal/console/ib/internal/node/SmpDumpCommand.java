package org.madrigal.console.ib.internal.node;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.Request;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortInfoExtended;
import org.madrigal.wire.smp.SlToVlTable;
import org.madrigal.wire.smp.SmInfo;
import org.madrigal.wire.smp.SwitchInfo;
import org.madrigal.wire.smp.VlArbitrationTable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:smpdump", description = "Get any subnet management attribute and show its bytes (admin role).")
public final class SmpDumpCommand extends IbCommand {
    private static final int DIRECTION_BIT = 0x8000;
    private static final Map<Integer, String> NAMES = Stream.of(
                    NodeDescription.TYPE,
                    NodeInfo.TYPE,
                    SwitchInfo.TYPE,
                    GuidInfo.TYPE,
                    PortInfo.TYPE,
                    PKeyTable.TYPE,
                    SlToVlTable.TYPE,
                    VlArbitrationTable.TYPE,
                    LinearForwardingTable.TYPE,
                    MulticastForwardingTable.TYPE,
                    SmInfo.TYPE,
                    PortInfoExtended.TYPE,
                    MlnxExtPortInfo.TYPE)
            .collect(Collectors.toUnmodifiableMap(AttributeType::id, AttributeType::name));

    @Parameters(index = "0", paramLabel = ADDRESS, description = ANY_ADDRESS)
    private String address = "";

    @Parameters(index = "1", paramLabel = "<attribute>", description = "Its number or name, such as 0x15 or PortInfo.")
    private String attribute = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "<modifier>", description = "The attribute modifier.")
    private long modifier;

    @Option(
            names = {"-s", "--string"},
            description = "Show the bytes as text.")
    private boolean asText;

    record Shown(int status, String data) {}

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals("<attribute>") ? List.copyOf(NAMES.values()) : super.candidates(argument);
    }

    @Override
    protected void run() throws Exception {
        requireAdmin("showing bytes that can hold a key");
        int id = NAMES.entrySet().stream()
                .filter(known -> known.getValue().equalsIgnoreCase(attribute))
                .map(Map.Entry::getKey)
                .findAny()
                .orElseGet(() -> Numbers.parseInt(attribute));
        Mad response = ask(Request.of(Mad.builder(MadClass.SMP, Method.GET, id).build())
                        .modifier(modifier)
                        .to(target(address).destination()))
                .mad();
        Payload data = response.data();
        String text = asText
                ? NodeDescription.TYPE.decode(data).text()
                : HexFormat.of().formatHex(data.toByteArray());
        report(new Shown(response.status().code(), text), () -> {
            out().print(asText ? text + "\n" : text.replaceAll("(.{4})", "$1 ").replaceAll("(.{39}) ", "$1\n"));
            // The stock tool shows the whole field, in which a directed response has its direction bit.
            int status = response.status().code() | (response.isDirected() ? DIRECTION_BIT : 0);
            out().print(status == 0 ? "" : Text.format("SMP status: 0x%x\n", status));
        });
    }
}
