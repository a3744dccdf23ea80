package org.madrigal.monitor.internal;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.AttributeType;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

@ObjectClassDefinition(name = "Madrigal monitor", description = "Sweeps and thresholds, for every port")
public @interface Configuration {
    String PID = "org.madrigal.monitor";

    @AttributeDefinition(description = "Seconds from the start of one sweep to the next; 0 sweeps only when asked")
    double intervalSeconds() default 15;

    @AttributeDefinition(description = "Seconds after which the fabric is discovered though nothing points to a change")
    double discoveryIntervalSeconds() default 300;

    @AttributeDefinition(description = "The most requests for counters a second; 0 for no limit")
    int rate() default 100_000;

    @AttributeDefinition(description = "The most requests in flight, from 1 to 256")
    int window() default 64;

    @AttributeDefinition(description = "Seconds that each try of a request waits")
    double timeoutSeconds() default 0.5;

    @AttributeDefinition(description = "How often an unanswered request is tried again")
    int retries() default 2;

    /** The name starts with a dot, which keeps it out of the properties of services. */
    @AttributeDefinition(
            name = "M_Key",
            description = "The M_Key, in decimal or with 0x",
            type = AttributeType.PASSWORD)
    String _mKey() default "0";

    @AttributeDefinition(description = "This instance's part of the fabric, such as 2/3 for the second of three")
    String shard() default "1/1";

    @AttributeDefinition(description = "Clear a narrow counter once it is three quarters full")
    boolean clearCounters() default false;

    @AttributeDefinition(description = "How many errors within errorWindowSeconds are a finding")
    int errors() default 10;

    @AttributeDefinition(description = "Seconds for which an error counts")
    double errorWindowSeconds() default 60;

    @AttributeDefinition(description = "How many times that a link goes down within flapWindowSeconds are a finding")
    int flaps() default 3;

    @AttributeDefinition(description = "Seconds for which a link's going down counts")
    double flapWindowSeconds() default 600;

    @AttributeDefinition(description = "How many ticks of PortXmitWait a second are a finding")
    double congestion() default 10_000_000;

    @AttributeDefinition(description = "How many samples are kept of each port")
    int history() default 240;

    @AttributeDefinition(description = "How many events are kept")
    int events() default 10_000;
}
