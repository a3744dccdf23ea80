package org.madrigal.example.pmaredirect.internal;

import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.wire.MadClass;
import org.osgi.service.component.annotations.Component;

/** Moves performance management off QP1. The PMA knows nothing of it, and goes on answering throughout. */
@Component
@Serves(nonBlocking = true)
public final class MovePma implements RedirectHandler {
    @Override
    public MadClass madClass() {
        return MadClass.PM;
    }

    @Override
    public Placement place(MadPort port, Received request) {
        return Local.OWN_QUEUE_PAIR;
    }
}
