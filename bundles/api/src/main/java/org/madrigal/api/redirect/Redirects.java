package org.madrigal.api.redirect;

import java.util.List;
import org.madrigal.wire.Address;
import org.madrigal.wire.MadClass;
import org.osgi.annotation.versioning.ProviderType;

/** The service that shows which redirects the local requesters remember. Any thread may call it. */
@ProviderType
public interface Redirects {
    /** A snapshot, over all ports. */
    List<Entry> list();

    /** Forgets them all, so that each next request goes to its own destination. Gives how many there were. */
    int clear();

    /** Requests of a class for one destination go straight to the target. */
    @ProviderType
    interface Entry {
        /** The configured URI of the requester's port. */
        String uri();

        /** That port's node description, which is text from the fabric. */
        String node();

        MadClass madClass();

        Address destination();

        Address target();
    }
}
