package org.madrigal.console.cc.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.ForwardingPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.cc.CongestionClient;
import org.madrigal.client.sa.SaClient;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.PortCommand;
import org.madrigal.wire.Address;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An operation on one node's congestion control, with the stock tools' options. */
abstract class CcCommand extends PortCommand {
    private static final String OPERATION = "<op>";

    @Parameters(index = "0", paramLabel = OPERATION, description = "An attribute, or its two letters.")
    private String operation = "";

    @Parameters(index = "1", paramLabel = NODE, description = "A LID, a name, or a port GUID with -G.")
    private String node = "";

    @Parameters(index = "2..*", paramLabel = "<value>", description = "What the operation takes.")
    private List<String> values = new ArrayList<>();

    @Option(
            names = {"-c", "--cckey"},
            paramLabel = "<key>",
            description = "The CC_Key to send.")
    private long ccKey;

    @Option(
            names = {"-y", "--m_key"},
            paramLabel = "<key>",
            description = "The M_Key, to read how many ports a switch has.")
    private long mKey;

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "<ms>",
            description = "How long each try waits, in milliseconds.")
    private int timeoutMillis = 1000;

    @Option(
            names = {"-s", "--sm_port"},
            paramLabel = "<lid>",
            description = "The LID of the subnet manager to ask.")
    private @Nullable Lid subnetManager;

    @Option(
            names = {"-G", "--Guid"},
            description = "The address is a port GUID.")
    private boolean byGuid;

    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {"-L", "--Lid", "-e", "--errors", "-v", "--verbose"},
            description = "Accepted for scripts.")
    private boolean[] accepted = {};

    private @Nullable Address address;

    /** The operations that it knows. */
    abstract Set<Operation> operations();

    abstract void run(Operation operation, List<String> values) throws InterruptedException;

    @Override
    protected final void run() throws InterruptedException {
        if (timeoutMillis <= 0) {
            throw new CommandFailure("a timeout must be at least 1 ms, not " + timeoutMillis);
        }
        try {
            run(Operation.parse(operation, operations()), values);
        } catch (MadException e) {
            boolean keyed = e.request().mad().madClass().equals(CongestionClient.CLASS.madClass());
            if (keyed && e.reason() == MadException.Reason.TIMED_OUT) {
                throw new CommandFailure(e.getMessage() + "; a missing or wrong CC_Key would explain that too", e);
            }
            throw e;
        }
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals(OPERATION)
                ? operations().stream().map(Operation::toString).toList()
                : super.candidates(argument);
    }

    final CongestionClient client() throws InterruptedException {
        return new CongestionClient(new TunedPort(port()), address(), ccKey);
    }

    final Address address() throws InterruptedException {
        if (address == null) {
            address = byGuid && node.matches("(0[xX])?\\p{XDigit}{1,16}")
                    ? pathTo(Guid.parse(node))
                    : Address.gsi(lid(node));
        }
        return address;
    }

    /** Fails unless the node is a switch that has the port. */
    final int lastPortOfSwitch(long port) throws InterruptedException {
        NodeInfo info = await(new TunedPort(port())
                .send(Request.get(NodeInfo.TYPE).key(mKey).to(address().lid())));
        if (info.nodeType() != NodeType.SWITCH) {
            throw new CommandFailure("LID " + address().lid() + " is not a switch");
        }
        int last = info.get(NodeInfo.NUM_PORTS);
        if (Long.compareUnsigned(port, last) > 0) {
            throw new CommandFailure("the switch has ports 0 to " + last + ", not " + Long.toUnsignedString(port));
        }
        return last;
    }

    private Address pathTo(Guid guid) throws InterruptedException {
        PathRecord path = await(service(SaClient.class).path(new TunedPort(port()), guid))
                .orElseThrow(() -> new CommandFailure("the subnet administrator knows no port with GUID " + guid));
        return Address.gsi(path.get(PathRecord.DLID)).withServiceLevel(path.get(PathRecord.SL));
    }

    /** Applies -t and -s. */
    private final class TunedPort extends ForwardingPort {
        TunedPort(MadPort port) {
            super(port);
        }

        @Override
        protected MadPort around(MadPort other) {
            return new TunedPort(other);
        }

        @Override
        public <T> CompletableFuture<T> send(Request<T> request) {
            Request<T> timed = request.within(Duration.ofMillis(timeoutMillis));
            return super.send(
                    subnetManager != null && request.mad().madClass().equals(MadClass.SA)
                            ? timed.to(subnetManager)
                            : timed);
        }
    }
}
