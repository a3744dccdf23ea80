package org.madrigal.api.internal.protocol;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;

/** Follows redirects for requesters. Published by the redirect bundle; without it a redirect is just a bad status. */
public interface Redirection {
    /** Called when a port first sends a request that may be redirected. */
    Redirector attach(MadPort port);

    /** The redirects of one port. */
    interface Redirector {
        /** Where a request goes now: the target remembered for its method and attribute, or the destination itself. */
        Address route(Mad request, Address destination);

        /**
         * Decides where a redirected request goes next. It may complete on any thread: with the next address, empty to
         * give the redirect to the requester, or exceptionally to fail the request with that message.
         *
         * @param chain the request's own destination, then each other address that was tried
         */
        CompletionStage<Optional<Address>> follow(Request<?> request, List<Address> chain, Received redirect);

        /** Says that the target for this destination did not answer. */
        void forget(MadClass madClass, Address destination);

        /** The port has closed, or the service is going. */
        void close();
    }
}
