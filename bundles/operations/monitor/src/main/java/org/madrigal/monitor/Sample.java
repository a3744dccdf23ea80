package org.madrigal.monitor;

import java.time.Instant;
import org.osgi.annotation.versioning.ProviderType;

/** A port's rates per second, over the time since the sample before. Immutable. */
@ProviderType
public interface Sample {
    Instant time();

    double transmitBytes();

    double receiveBytes();

    /** As in {@link PortStatus#errorRate}. */
    double errors();

    /** PortXmitWait; 0 if the port does not keep it. */
    double waitTicks();
}
