package org.madrigal.console.ib.internal.stock;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.client.routes.internal.Tracer;
import org.madrigal.client.sa.SaClient;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.PortCommand;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.PathRecord;
import picocli.CommandLine.Model.ArgSpec;

/** A command that stands in for an infiniband-diags program, with the options that they all share. */
@Unsupported({"-z", "--config", "-d", "--debug", "-V", "--version"})
public abstract class IbCommand extends PortCommand {
    /** The label of each argument that a node's name can be given for. */
    public static final String ADDRESS = "<address>";

    public static final String ANY_ADDRESS = "A LID, a name, a route with -D, or a port GUID with -G.";

    /** For the classes on QP1, which no directed route reaches. */
    public static final String ROUTED_ADDRESS = "A LID, a name, or a port GUID with -G.";

    // Text that is surely meant as an address, however mistyped, and is worth no search for a node of that name.
    private static final Pattern NUMERIC = Pattern.compile("[-+\\d,.]*|0[xX].*");

    public final StockOptions options = new StockOptions();

    private @Nullable MadPort port;
    private @Nullable Survey survey;

    @Override
    protected List<Object> sharedOptions() {
        return Stream.concat(super.sharedOptions().stream(), Stream.of(options)).toList();
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals(ADDRESS) ? nodeNames() : super.candidates(argument);
    }

    /** What this run knows of the whole fabric. */
    public final Survey survey() {
        if (survey == null) {
            survey = new Survey(this);
        }
        return survey;
    }

    /** What to call a node: what the node name map says, or else its description. */
    public final String nameOf(Guid node, String description) throws IOException {
        return survey().nameMap().name(node).orElse(description);
    }

    /** The file that was given, or else the configured one. */
    final NodeNameMap readNameMap() throws IOException {
        if (options.nameMap != null) {
            return NodeNameMap.read(options.nameMap, this::warn);
        }
        List<NodeFinder> finders = services(NodeFinder.class);
        return finders.isEmpty() ? NodeNameMap.EMPTY : finders.get(0).nameMap(this::warn);
    }

    /** The chosen port, with -t and -y applied to all that is sent through it: hand this one to client services. */
    public final MadPort fabric() throws InterruptedException {
        if (port == null) {
            // A response can hold the key that it was asked with, so only the admin role gets those of the file.
            List<MKeySource> sources = isAdmin() ? services(MKeySource.class) : List.of();
            port = new TunedPort(
                    port(),
                    options,
                    sources.isEmpty() ? MKeyMap.EMPTY : sources.get(0).keys());
        }
        return port;
    }

    public final LocalPort local() throws InterruptedException {
        MadPort chosen = fabric();
        return chosen.local().orElseThrow(() -> new CommandFailure(chosen.uri() + " is not open; see mad:ports"));
    }

    /** A tracer whose waits Ctrl-C ends. */
    public final Tracer tracer() throws InterruptedException {
        return new Tracer(fabric(), new Tracer.Caller() {
            @Override
            public <T> T await(Future<T> work) throws InterruptedException {
                return IbCommand.this.await(work);
            }

            @Override
            public String nameOf(Guid node, String description) throws IOException {
                return IbCommand.this.nameOf(node, description);
            }

            @Override
            public String describe(MadException failure) {
                return Failures.describe(failure);
            }

            @Override
            public void warn(String message) {
                IbCommand.this.warn(message);
            }
        });
    }

    /** Sends a request and waits for its result. */
    public final <T> T ask(Request<T> request) throws InterruptedException {
        return await(fabric().send(request));
    }

    /** Reads an address argument as -L, -D or -G says, or else as a node's name. */
    public final Target target(String address) throws InterruptedException {
        Destination destination;
        try {
            if (options.addressing == StockOptions.Addressing.GUID) {
                return find(Guid.parse(address));
            }
            destination = options.addressing == StockOptions.Addressing.LID
                    ? Lid.parse(address)
                    : DirectedRoute.parse(address);
        } catch (IllegalArgumentException e) {
            if (NUMERIC.matcher(address).matches()) {
                throw e;
            }
            destination = survey().addressOf(address, Failures.describe(e));
        }
        return new Target(destination instanceof Lid lid ? reachable(lid) : destination);
    }

    /** Whether an address argument is a node's name, and so means what no stock tool would take. */
    public final boolean isName(String address) {
        return options.addressing == StockOptions.Addressing.LID
                && !NUMERIC.matcher(address).matches();
    }

    /** The LID, if a request can be sent to it. */
    public final Lid reachable(Lid lid) throws InterruptedException {
        if (!local().lid().isUnicast()) {
            throw new CommandFailure(fabric().uri()
                    + " has no LID, since no subnet manager has configured it: only directed routes (-D) work");
        }
        if (!lid.isUnicast()) {
            throw new CommandFailure("a port's LID is from 1 to " + Lid.LAST_UNICAST + ", not " + lid);
        }
        return lid;
    }

    private Target find(Guid guid) throws InterruptedException {
        reachable(Objects.requireNonNullElse(options.subnetManager, local().smLid()));
        try {
            PathRecord path = await(service(SaClient.class).path(fabric(), guid))
                    .orElseThrow(() -> new CommandFailure("the subnet administrator knows no port with GUID " + guid));
            return new Target(path.get(PathRecord.DLID), path.get(PathRecord.SL));
        } catch (MadException e) {
            boolean unclaimed = e.response()
                    .filter(response -> response.mad().status().equals(Status.UNSUPPORTED_ATTRIBUTE))
                    .isPresent();
            if (!unclaimed && e.reason() != MadException.Reason.TIMED_OUT) {
                throw e;
            }
            return new Target(reachable(survey().lidOf(guid)));
        }
    }
}
