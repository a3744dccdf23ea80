package org.madrigal.driver.verbs.internal.host;

import java.io.IOException;
import org.madrigal.driver.jnr.internal.LibC;
import org.madrigal.driver.verbs.internal.abi.Constants;

/** The character devices under /dev/infiniband. */
public final class DeviceFiles {
    private DeviceFiles() {}

    /** The failure to open a device file, with advice on how to mend it. */
    public static IOException cannotOpen(String node, int errno) {
        String advice = switch (errno) {
            case Constants.EACCES ->
                ": run as root, or install contrib/90-madrigal.rules and add the user to the group madrigal";
            case Constants.EPERM -> ": allow the device to this container or service";
            case Constants.ENOENT -> ": in a container, pass /dev/infiniband in";
            default -> "";
        };
        return new IOException("cannot open /dev/infiniband/" + node + " (" + LibC.C.strerror(errno) + ")" + advice);
    }
}
