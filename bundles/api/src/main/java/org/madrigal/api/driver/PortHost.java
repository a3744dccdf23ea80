package org.madrigal.api.driver;

import org.madrigal.api.PortEvent;
import org.madrigal.api.Received;
import org.madrigal.wire.Mad;
import org.osgi.annotation.versioning.ProviderType;

/** The core, as one port of a driver sees it. No call comes back into the driver's queue pairs before it returns. */
@ProviderType
public interface PortHost {
    /** Puts a packet on its queue pair's receive list. If that is full, the packet is dropped and counted. */
    void received(Received packet);

    /** Says that a request will get no response, so that the core need not wait. Its common header is enough. */
    void unanswered(Mad request);

    /** Says that the port has changed, which {@link DriverPort#local} must already show. Listeners hear of it. */
    void changed(PortEvent event);

    /** Counts a drop. The reason is in lower case with hyphens, and from a small fixed set. */
    void dropped(String reason);
}
