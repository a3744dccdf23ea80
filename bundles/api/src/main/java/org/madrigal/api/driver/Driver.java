package org.madrigal.api.driver;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** Opens the ports whose URIs have one scheme. Publish it as a service. */
@ConsumerType
public interface Driver {
    /** A lower-case letter, then such letters and digits. It must not change. */
    String scheme();

    /**
     * Opens a device and attaches its ports to the host, exactly one of them as the published one. This is the one call
     * that may block, since nothing else is on the event loop yet.
     *
     * @throws DeviceAbsentException if it may be there later; the core keeps trying
     * @throws IOException if it never will, as with a bad file. An IllegalArgumentException means the same
     */
    Device open(PortUri uri, DeviceHost host) throws IOException;
}
