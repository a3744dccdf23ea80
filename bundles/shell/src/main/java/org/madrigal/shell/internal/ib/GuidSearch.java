package org.madrigal.shell.internal.ib;

import java.util.concurrent.Future;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;

/** Finds a port's LID where there is no SA to ask. It is a class apart so that commands load without discovery's bundle. */
final class GuidSearch {
    private final Discovery.Walk walk;
    private final Guid guid;

    GuidSearch(Discovery discovery, MadPort port, Guid guid) {
        this.walk = discovery.start(port, DiscoveryOptions.DEFAULT.withEveryPortInfo(false));
        this.guid = guid;
    }

    Future<Discovered> result() {
        return walk.result();
    }

    String progress() {
        return "No SA answers; looking for " + guid + " among " + walk.nodes() + " nodes";
    }

    Lid lidIn(Discovered found) {
        return found.topology()
                .port(guid)
                .orElseThrow(() -> new CommandFailure("no SA answers, and discovery found no port with GUID " + guid))
                .lid();
    }
}
