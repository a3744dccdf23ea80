package org.madrigal.api.internal.protocol;

import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** The subnet management interface: moves a directed-route SMP one step. Published by the SMI bundle. */
public interface DirectedRouting {
    /** Steps an SMP that a client or agent of this port sends. */
    Step send(Mad smp, Address destination, LocalPort at);

    /** Steps an SMP that came in. On a switch it may be transmitted onward. */
    Step receive(Received smp, LocalPort at);

    /** Where an SMP goes next. */
    sealed interface Step {}

    /** It leaves by this physical port or, for 0, where the destination LID decides. */
    record Transmit(Mad smp, Address destination, int exitPort) implements Step {}

    /** It is for this port. */
    record Deliver(Mad smp) implements Step {}

    /** It breaks a rule, which the cause gives in words and by number. */
    record Drop(String cause) implements Step {}
}
