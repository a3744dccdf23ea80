package org.madrigal.shell.internal.ib;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.shell.internal.PortCommand;
import org.madrigal.shell.internal.Unsupported;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;

/** A command that stands in for an infiniband-diags program, with the options that they all share. */
@Unsupported({"-z", "--config", "-d", "--debug", "-V", "--version"})
abstract class IbCommand extends PortCommand {
    final StockOptions options = new StockOptions();

    private @Nullable MadPort port;

    @Override
    protected List<Object> sharedOptions() {
        return Stream.concat(super.sharedOptions().stream(), Stream.of(options)).toList();
    }

    /** The chosen port, with -t and -y applied to all that is sent through it: hand this one to client services. */
    final MadPort fabric() throws InterruptedException {
        if (port == null) {
            port = new TunedPort(port(), options);
        }
        return port;
    }

    final LocalPort local() throws InterruptedException {
        MadPort chosen = fabric();
        return chosen.local().orElseThrow(() -> new CommandFailure(chosen.uri() + " is not open; see mad:ports"));
    }

    /** Sends a request and waits for its result. */
    final <T> T ask(Request<T> request) throws InterruptedException {
        return await(fabric().send(request));
    }

    /** Reads an address argument as -L, -D or -G says. */
    final Target target(String address) throws InterruptedException {
        return switch (options.addressing) {
            case LID -> new Target(reachable(Lid.parse(address)));
            case DIRECT -> new Target(DirectedRoute.parse(address));
            case GUID -> find(Guid.parse(address));
        };
    }

    /** The LID, if a request can be sent to it. */
    final Lid reachable(Lid lid) throws InterruptedException {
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
        LocalPort local = local();
        Lid manager = reachable(Objects.requireNonNullElse(options.subnetManager, local.smLid()));
        Address administrator = Address.gsi(manager).withServiceLevel(local.smServiceLevel());
        try {
            return ask(PathQuery.between(local.gid(), guid).to(administrator));
        } catch (MadException e) {
            if (PathQuery.foundNoPath(e)) {
                throw new CommandFailure("the subnet administrator knows no port with GUID " + guid, e);
            }
            if (!PathQuery.foundNoAdministrator(e)) {
                throw e;
            }
            var search = new GuidSearch(service(Discovery.class), fabric(), guid);
            return new Target(reachable(search.lidIn(await(search.result(), search::progress))));
        }
    }
}
