package org.madrigal.api.driver;

import org.madrigal.wire.Mad;

/** What a device did with a MAD that it was offered: the results of Linux's {@code process_mad}. */
public sealed interface LocalAnswer {
    LocalAnswer PASSED = new Passed();
    LocalAnswer CONSUMED = new Consumed();

    /** Success alone: the MAD goes on to the agents. */
    record Passed() implements LocalAnswer {}

    /** The device took it, and there is no response. */
    record Consumed() implements LocalAnswer {}

    /** The device made the response. */
    record Replied(Mad response) implements LocalAnswer {}

    /** A local send fails with this cause. A received MAD goes on to the agents, but gets no answer from the core. */
    record Failed(String cause) implements LocalAnswer {}
}
