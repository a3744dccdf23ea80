package org.madrigal.core.internal.device;

import org.madrigal.api.MadPort;
import org.madrigal.core.internal.hosting.Owner;

/** Gives others' code a port that it can send on. */
public interface PortViews {
    MadPort view(DevicePort port, Owner owner);
}
