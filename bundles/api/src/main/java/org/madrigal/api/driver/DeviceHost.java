package org.madrigal.api.driver;

import org.osgi.annotation.versioning.ProviderType;

/** The core, as a device sees it. */
@ProviderType
public interface DeviceHost {
    EventLoop loop();

    /**
     * Gives a port to the core, during {@link Driver#open}.
     *
     * @param published whether this is the port that the URI names, which becomes a service
     * @throws IllegalStateException after the open, or for a second published port
     */
    PortHost attach(DriverPort port, boolean published);
}
