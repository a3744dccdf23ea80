package org.madrigal.client.routes.internal.analysis;

import org.madrigal.topology.Port;
import org.madrigal.wire.Lid;

/** An example that {@code ibtracert} can follow: from an adapter port to one LID of another. */
public record Route(Port from, Port to, Lid lid) {
    public String command() {
        return "ibtracert " + from.lid().value() + " " + lid.value();
    }
}
