package org.madrigal.api.redirect;

import java.util.Optional;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.Address;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Decides whether and where requesters follow a redirect. With no policy they follow every one. Each policy whose
 * {@link Serves#ports} selects the port is asked in turn, highest {@code service.ranking} first.
 *
 * <p>A policy is called for one redirect at a time, and may block; a request fails if it waits 10 s for the decision. What is
 * followed is remembered for the destination, class, method and attribute, until a policy comes or goes.
 */
@ConsumerType
@FunctionalInterface
public interface RedirectPolicy {
    /**
     * What it throws fails the request.
     *
     * @param target where the redirect leads, or where the previous policy sent it
     * @return where to go instead, or {@code target} itself; empty to give the redirect to the requester as its response
     */
    Optional<Address> decide(MadPort port, Request<?> request, Address target);
}
