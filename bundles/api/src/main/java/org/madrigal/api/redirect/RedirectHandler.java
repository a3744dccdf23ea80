package org.madrigal.api.redirect;

import java.util.Set;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.Address;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Sends requests that come to QP1 elsewhere, before any agent sees them. It is called as an agent is: see
 * {@link MadAgent} and {@link Serves}. Among handlers, the highest {@code service.ranking} is asked first.
 */
@ConsumerType
public interface RedirectHandler {
    /** The class that it redirects. Asked once for each registration. */
    MadClass madClass();

    /** The methods that it redirects, which must be ones that get a response. Asked once for each registration. */
    default Set<Method> methods() {
        return Set.of(Method.GET, Method.SET);
    }

    /**
     * Also asked about requests that come to this handler's own queue pair. What it throws is logged and counted, and the
     * request stays unanswered.
     */
    Placement place(MadPort port, Received request);

    /** Where a request is to be served. */
    sealed interface Placement {}

    /** On the port that it came to. */
    enum Local implements Placement {
        /** No redirect: the request goes to the next handler, and then to the agents. */
        QP1,
        /**
         * On a queue pair that is opened for this handler and kept for its successor. The port's agents answer there. Where
         * the driver has no further queue pairs, this is the same as {@link #QP1}.
         */
        OWN_QUEUE_PAIR
    }

    /** At any address. Its P_Key index is one of the local port, and the requester is told that key. */
    record At(Address target) implements Placement {}
}
