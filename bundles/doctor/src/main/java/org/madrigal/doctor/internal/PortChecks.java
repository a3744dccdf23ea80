package org.madrigal.doctor.internal;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SmInfo;

/** Checks an open port and its fabric, with a few Gets. No SMP goes without the configured key, since a wrong one raises a trap. */
final class PortChecks {
    private static final String START_SM =
            "Start a subnet manager, such as OpenSM, or see in its log why it leaves this port out.";

    private final MadPort port;
    private final LocalPort local;
    private final Keys keys;
    private final Duration timeout;

    /** Where the PM request goes: the neighbour once that is known, since Linux answers for the local port itself. */
    private Lid pmaLid;

    private int pmaPort;

    PortChecks(MadPort port, Keys keys, Duration timeout) {
        this.port = port;
        this.keys = keys;
        this.timeout = timeout;
        local = port.local().orElseThrow();
        pmaLid = local.lid();
        pmaPort = local.number();
    }

    List<Result> run() {
        Result state = state();
        if (local.state() == PortState.DOWN) {
            return skipping(List.of(state), "the link is down", "partition", "smp", "sm", "pm", "sa");
        }
        Result smp = smp();
        if (state.hasFailed()) {
            return skipping(List.of(state, smp), "the port is not active", "partition", "sm", "pm", "sa");
        }
        return List.of(state, partition(), smp, smp.isOk() ? sm() : Result.skipped("sm", "it needs SMPs"), pm(), sa());
    }

    static List<Result> skipping(List<Result> done, String why, String... checks) {
        return Stream.concat(done.stream(), Stream.of(checks).map(check -> Result.skipped(check, why)))
                .toList();
    }

    private Result state() {
        String name = port.uri() + " opens " + local + ", which";
        // The state of a switch's base port 0 means nothing.
        if (local.lid().isUnicast() && (local.state() == PortState.ACTIVE || local.number() == 0)) {
            return Result.ok("port", name + " is active with LID " + local.lid());
        }
        return local.state() == PortState.DOWN
                ? Result.failed(
                        "port",
                        name + " has no link",
                        "Check its cable, and that the switch has power and its port is enabled.")
                : Result.failed("port", name + " has a link, but no subnet manager has made it active", START_SM);
    }

    private Result partition() {
        String cure =
                "Make this port a full member of the default partition, 0x7fff, in the subnet manager's partitions.conf.";
        OptionalInt index = local.defaultPKeyIndex();
        if (index.isEmpty()) {
            return Result.failed("partition", local + " is not in the default partition", cure);
        }
        return local.pKeys().get(index.getAsInt()) == 0xFFFF
                ? Result.ok("partition", "a full member of the default partition, at index " + index.getAsInt())
                : Result.failed(
                        "partition",
                        "a limited member of the default partition, so other limited members will not answer",
                        cure);
    }

    private Result smp() {
        DirectedRoute route = local.number() == 0 ? DirectedRoute.LOCAL : DirectedRoute.of(local.number());
        try {
            NodeInfo neighbour = ask(Request.get(NodeInfo.TYPE).to(route));
            int entry = neighbour.get(NodeInfo.LOCAL_PORT);
            PortInfo info = ask(Request.get(PortInfo.TYPE)
                    .modifier(neighbour.nodeType() == NodeType.SWITCH ? 0 : entry)
                    .to(route));
            if (info.get(PortInfo.LID).isUnicast()) {
                pmaLid = info.get(PortInfo.LID);
                pmaPort = Math.max(1, entry);
            }
            return Result.ok(
                    "smp",
                    "the node " + neighbour.get(NodeInfo.NODE_GUID) + " at route " + route
                            + " answers, with M_Key protection level " + info.get(PortInfo.M_KEY_PROTECT_BITS));
        } catch (MadException e) {
            return failed(
                    "smp",
                    e,
                    e.reason() == MadException.Reason.TIMED_OUT
                            ? keys.mKeyCure()
                            : "Discovery and the monitor need SMPs. Use a physical function, or have SMPs allowed for this virtual one.");
        }
    }

    private Result sm() {
        try {
            SmInfo info = ask(Request.get(SmInfo.TYPE).to(local.smLid()));
            String name = "the subnet manager " + info.get(SmInfo.GUID) + " at LID " + local.smLid();
            return info.get(SmInfo.STATE) == SmInfo.MASTER
                    ? Result.ok("sm", name + " is master")
                    : Result.failed(
                            "sm",
                            name + " is not master",
                            "Try again when its election is over, or see in its log why it is not.");
        } catch (MadException e) {
            return failed("sm", e, START_SM);
        }
    }

    private Result pm() {
        try {
            ask(Request.get(PortCounters.ofPort(pmaPort)).to(pmaLid));
            return Result.ok("pm", "LID " + pmaLid + " gives the counters of its port " + pmaPort);
        } catch (MadException e) {
            return failed("pm", e, "See that the node is in the default partition, and that no PM key protects it.");
        }
    }

    private Result sa() {
        try {
            ask(Request.get(ClassPortInfo.TYPE.in(MadClass.SA))
                    .toDefaultPartition(Address.gsi(local.smLid()).withServiceLevel(local.smServiceLevel())));
            return Result.ok("sa", "the subnet administrator at LID " + local.smLid() + " answers");
        } catch (MadException e) {
            return failed("sa", e, "The subnet manager also serves this: see that it runs." + keys.saKeyCure());
        }
    }

    private <T> T ask(Request<T> request) {
        try {
            return port.send(keys.applyTo(request.within(timeout), port)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof MadException failure ? failure : e;
        }
    }

    private static Result failed(String check, MadException failure, String cure) {
        return Result.failed(check, String.valueOf(failure.getMessage()), cure);
    }
}
