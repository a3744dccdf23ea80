package org.madrigal.console.sim.internal;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Printable;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortState;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "sim:link", description = "Show, pull, plug in or degrade a cable of the embedded fabric.")
public final class LinkCommand extends SimCommand {
    private static final String WIDTH = "<width>";
    private static final String SPEED = "<speed>";
    private static final String ACTION = "<action>";

    @Parameters(index = "0", paramLabel = NODE, description = "A node's name or GUID.")
    private String node = "";

    @Parameters(index = "1", paramLabel = "<port>", description = "The port that the cable is in.")
    private int port;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = ACTION,
            description = "down pulls it, up plugs it in, init and armed stall it in that state, and repair mends all.")
    private @Nullable String action;

    @Option(names = "--width", paramLabel = WIDTH, description = "The most lanes that work, such as 1x.")
    private @Nullable String width;

    @Option(names = "--speed", paramLabel = SPEED, description = "The fastest speed that works, such as EDR.")
    private @Nullable String speed;

    record End(Guid node, int port, @Nullable String name) {
        @Override
        public String toString() {
            return (name == null || name.isBlank() ? node : name) + " port " + port;
        }
    }

    /** Width and speed are null while the link is down. */
    record Shown(
            End from,
            End to,
            boolean plugged,
            String state,
            @Nullable String width,
            @Nullable String speed) {}

    @Override
    protected void run() throws Exception {
        FabricControl control = control();
        Guid guid = node(node);
        if (action != null || width != null || speed != null) {
            requireAdmin("changing a link");
            change(control, guid);
        }
        FabricControl.Link link = control.link(guid, port);
        Map<Guid, String> names = control.nodes();
        boolean up = link.state() != PortState.DOWN;
        var shown = new Shown(
                new End(guid, port, names.get(guid)),
                new End(link.peer(), link.peerPort(), names.get(link.peer())),
                link.isPlugged(),
                Text.word(link.state()),
                up ? link.width().toString() : null,
                up ? link.speed().toString() : null);
        String detail = !shown.plugged() ? "cable pulled" : up ? shown.width() + shown.speed() : "plugged in";
        report(
                shown,
                () -> out().println(Printable.of(
                        "%s <-> %s: %s, %s".formatted(shown.from(), shown.to(), shown.state(), detail))));
    }

    private void change(FabricControl control, Guid guid) {
        String chosen = action == null ? "" : choose(ACTION, action);
        LinkWidth widest = width == null
                ? LinkWidth.X12
                : LinkWidth.ofLanes(Integer.parseInt(choose(WIDTH, width).replace("x", "")));
        LinkSpeed fastest = speed == null ? LinkSpeed.XDR : LinkSpeed.valueOf(choose(SPEED, speed));
        if (width != null || speed != null || chosen.equals("repair")) {
            control.limit(guid, port, widest, fastest);
        }
        if (action != null) {
            control.stall(
                    guid,
                    port,
                    switch (chosen) {
                        case "init" -> PortState.INITIALIZE;
                        case "armed" -> PortState.ARMED;
                        default -> PortState.ACTIVE;
                    });
            control.plug(guid, port, !chosen.equals("down"));
        }
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        List<String> choices = choices(argument.paramLabel());
        return choices.isEmpty() ? super.candidates(argument) : choices;
    }

    private static String choose(String label, String text) {
        return choices(label).stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                        () -> new CommandFailure("'" + text + "' is not one of " + String.join(", ", choices(label))));
    }

    private static List<String> choices(String label) {
        return switch (label) {
            case ACTION -> List.of("down", "up", "init", "armed", "repair");
            case WIDTH -> names(EnumSet.range(LinkWidth.X1, LinkWidth.X12));
            case SPEED -> names(EnumSet.range(LinkSpeed.SDR, LinkSpeed.XDR));
            default -> List.of();
        };
    }

    private static List<String> names(Set<?> values) {
        return values.stream().map(Object::toString).toList();
    }
}
