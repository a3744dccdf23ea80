package org.madrigal.console.ib.internal.node;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Request;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Destination;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.SmInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:sminfo", description = "Show a subnet manager's state, or send it a handover request.")
public final class SmInfoCommand extends IbCommand {
    private static final List<String> STATES =
            List.of("SMINFO_NOTACT", "SMINFO_DISCOVER", "SMINFO_STANDBY", "SMINFO_MASTER");

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = ADDRESS,
            description = ANY_ADDRESS + " By default the master.")
    private @Nullable String address;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "<modifier>",
            description = "Set SMInfo (admin role): 1 handover, 2 acknowledge, 3 disable, 4 standby, 5 discover.")
    private int modifier;

    @Option(
            names = {"-s", "--state"},
            paramLabel = "<0-3>",
            description = "The state that a Set claims: 2 unless given.")
    private int state = SmInfo.STANDBY;

    @Option(
            names = {"-p", "--priority"},
            paramLabel = "<0-15>",
            description = "The priority that a Set claims.")
    private int priority;

    @Option(
            names = {"-a", "--activity"},
            paramLabel = "<count>",
            description = "The activity count that a Set claims.")
    private long activity;

    /** @param lid 0 for one that was asked by a route */
    record Shown(int lid, Guid guid, long activityCount, int priority, int state, String stateName) {}

    @Override
    protected void run() throws Exception {
        if (modifier != 0) {
            requireAdmin("setting SMInfo");
        }
        SmInfo own = SmInfo.TYPE
                .builder()
                .set(SmInfo.STATE, state)
                .set(SmInfo.PRIORITY, priority)
                .set(SmInfo.ACTIVITY_COUNT, activity)
                .build();
        Destination manager =
                address == null ? reachable(local().smLid()) : target(address).destination();
        SmInfo info = ask(Request.of(modifier == 0 ? Method.GET : Method.SET, own)
                .modifier(modifier)
                .to(manager));
        int code = info.get(SmInfo.STATE);
        var shown = new Shown(
                manager instanceof Lid lid ? lid.value() : 0,
                info.get(SmInfo.GUID),
                info.get(SmInfo.ACTIVITY_COUNT),
                info.get(SmInfo.PRIORITY),
                code,
                code < STATES.size() ? STATES.get(code) : "???");
        report(
                shown,
                () -> out().println(Text.format(
                        "sminfo: sm lid %d sm guid 0x%x, activity count %d priority %d state %d %s",
                        shown.lid(),
                        shown.guid().value(),
                        shown.activityCount(),
                        shown.priority(),
                        code,
                        shown.stateName())));
    }
}
