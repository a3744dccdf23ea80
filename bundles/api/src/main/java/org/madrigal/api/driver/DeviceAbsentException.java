package org.madrigal.api.driver;

import java.io.IOException;

/** The device is not there now, but may come. */
public final class DeviceAbsentException extends IOException {
    private static final long serialVersionUID = 1;

    /** The message gives the cause and, where there is one, the cure. */
    public DeviceAbsentException(String message) {
        super(message);
    }
}
