package org.madrigal.monitor;

import java.time.Instant;

/**
 * A port's rates per second, over the time since the sample before.
 *
 * @param errors as in {@link PortStatus#errorRate}
 * @param waitTicks PortXmitWait; 0 if the port does not keep it
 */
public record Sample(Instant time, double transmitBytes, double receiveBytes, double errors, double waitTicks) {}
