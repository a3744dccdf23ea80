package org.madrigal.testkit.protocols;

import java.util.Optional;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.osgi.service.component.annotations.Component;

/** Follows a redirect to another queue pair, but never to another port. */
@Component
public final class SamePortOnly implements RedirectPolicy {
    @Override
    public Optional<Address> decide(MadPort port, Request<?> request, Address target) {
        Lid asked = request.destination().orElseThrow().lid();
        return target.lid().equals(asked) ? Optional.of(target) : Optional.empty();
    }
}
