package org.madrigal.api.agent;

import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.osgi.annotation.versioning.ConsumerType;

/** Hears of changes to the selected ports. It is called as an agent is: see {@link MadAgent} and {@link Serves}. */
@ConsumerType
@FunctionalInterface
public interface PortListener {
    /**
     * {@link MadPort#local()} already shows the change. A listener that falls 131,072 events behind misses further
     * ones.
     */
    void changed(MadPort port, PortEvent event);
}
