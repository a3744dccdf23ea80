package org.madrigal.console.capture.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.capture.Captures;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.PortCommand;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "mad:capture",
        description = "Write a port's MADs to a file for Wireshark. With no file, list the captures.")
public final class CaptureCommand extends PortCommand {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9}) ?(?:([KMG])i?)?B?", Pattern.CASE_INSENSITIVE);

    @Parameters(
            arity = "0..1",
            paramLabel = "<file>",
            description = "The pcap file. The capture runs in the background.")
    private @Nullable Path file;

    @Option(names = "--stop", description = "Stop the capture to this file, or all of them.")
    private boolean stop;

    @Option(
            names = "--max-size",
            paramLabel = "<size>",
            description = "End at this size, such as 500K or 2G. The default is 100M.")
    private String maxSize = "100M";

    @Option(names = "--force", description = "Replace the file if it exists.")
    private boolean force;

    @Option(
            names = "--node",
            paramLabel = "<node>",
            description = "Capture at this node of a simulated fabric, by name or GUID.")
    private @Nullable String node;

    @Mixin
    private CaptureFilter filter = new CaptureFilter();

    @Override
    protected void run() throws Exception {
        requireAdmin("capturing");
        Captures captures = service(Captures.class);
        List<Captures.Capture> shown;
        if (stop) {
            shown = stop(captures);
        } else {
            shown = file == null ? captures.list() : List.of(start(captures, file.normalize()));
        }
        List<Row> rows = shown.stream().map(Row::of).toList();
        report(rows, () -> table(List.of("File", "State", "Packets", "Bytes"), rows, Row::cells));
    }

    private Captures.Capture start(Captures captures, Path target) throws IOException, InterruptedException {
        long maxBytes = maxBytes();
        Predicate<Snooper.Packet> wanted = filter.toPredicate();
        String ports = portFilter(port());
        if (!force && Files.isRegularFile(target)) {
            throw new CommandFailure(target + " exists; --force replaces it");
        }
        return captures.start(target, force, ports, wanted, maxBytes);
    }

    private List<Captures.Capture> stop(Captures captures) {
        Path named = file == null ? null : file.normalize();
        List<Captures.Capture> chosen = captures.list().stream()
                .filter(capture -> named == null || capture.file().equals(named))
                .toList();
        if (named != null && chosen.isEmpty()) {
            throw new CommandFailure("there is no capture to " + named);
        }
        chosen.forEach(Captures.Capture::stop);
        return chosen;
    }

    private String portFilter(MadPort port) {
        String which = MadPort.PUBLISHED + "=true";
        if (node != null) {
            FabricControl fabric = port.hardware(FabricControl.class)
                    .orElseThrow(() ->
                            new CommandFailure("--node needs a simulated fabric, and " + port.uri() + " is none"));
            which = MadPort.NODE_GUID + "=" + fabric.find(node);
        }
        return "(&%s(%s))".formatted(port.uriFilter(), which);
    }

    private long maxBytes() {
        Matcher size = SIZE.matcher(maxSize.strip());
        if (!size.matches()) {
            throw new CommandFailure("'" + maxSize + "' is not a size such as 4096, 500K, 100M or 2G");
        }
        int power = size.group(2) == null ? 0 : 1 + "KMG".indexOf(size.group(2).toUpperCase(Locale.ROOT));
        return Long.parseLong(size.group(1)) << (10 * power);
    }

    record Row(String file, String state, long packets, long bytes) {
        static Row of(Captures.Capture capture) {
            return new Row(
                    capture.file().toString(), capture.ending().orElse("running"), capture.packets(), capture.bytes());
        }

        List<?> cells() {
            return List.of(file, state, packets, bytes);
        }
    }
}
