package org.madrigal.agent.ping.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.osgi.service.component.annotations.Component;

/** Answers ibsysstat. The node description serves as the host name, and the processors are this machine's. */
@Component
@Serves(name = "sysstat", nonBlocking = true)
public final class SysStatAgent implements MadAgent {
    private static final MadClass OPENIB_SYSSTAT = MadClass.vendor(0x33, 0x001405);
    private static final int PING = 0x10;
    private static final int HOST = 0x11;
    private static final int CPU = 0x12;
    // Keeps the reply within the stock client's buffer of 64 KiB.
    private static final int MAX_PROCESSORS = 256;

    private final String processors;

    public SysStatAgent() throws IOException {
        Path info = Path.of("/proc/cpuinfo");
        processors = Files.isReadable(info) ? describe(Files.readString(info, StandardCharsets.ISO_8859_1)) : "";
    }

    @Override
    public Routes routes() {
        return Routes.of(OPENIB_SYSSTAT)
                .onGet(PING, exchange -> exchange.reply(Payload.EMPTY))
                .onGet(
                        HOST,
                        exchange -> reply(
                                exchange,
                                exchange.port().local().map(LocalPort::nodeName).orElse("")))
                .onGet(CPU, exchange -> reply(exchange, processors));
    }

    private static void reply(Exchange exchange, String text) {
        exchange.reply(Payload.wrap((text + '\0').getBytes(StandardCharsets.UTF_8)));
    }

    private static String describe(String cpuInfo) {
        List<String> records = Arrays.stream(cpuInfo.split("\n\n", -1))
                .filter(text -> text.startsWith("processor"))
                .limit(MAX_PROCESSORS)
                .toList();
        return IntStream.range(0, records.size())
                .mapToObj(index -> "cpu " + index + ": model " + field(records.get(index), "model name") + " MHZ "
                        + field(records.get(index), "cpu MHz") + "\n")
                .collect(Collectors.joining());
    }

    private static String field(String processor, String name) {
        return processor
                .lines()
                .filter(line -> line.startsWith(name + "\t"))
                .map(line -> line.substring(line.indexOf(':') + 1))
                .findFirst()
                .orElse("unknown");
    }
}
