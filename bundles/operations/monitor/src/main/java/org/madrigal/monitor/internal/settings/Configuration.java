package org.madrigal.monitor.internal.settings;

import org.madrigal.api.internal.setting.CheckedBy;
import org.madrigal.api.internal.setting.KeyCheck;
import org.madrigal.api.internal.setting.ValueCheck;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.AttributeType;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

@ObjectClassDefinition(name = "Madrigal monitor", description = "Sweeps and thresholds, for every port")
public @interface Configuration {
    String PID = "org.madrigal.monitor";
    String WEEK = "" + 7 * 24 * 3600;

    @AttributeDefinition(
            description = "Seconds from the start of one sweep to the next; 0 sweeps only when asked",
            min = "0",
            max = WEEK)
    double intervalSeconds() default 15;

    @AttributeDefinition(
            description = "Seconds after which the fabric is discovered though nothing points to a change",
            min = "0",
            max = WEEK)
    double discoveryIntervalSeconds() default 300;

    @AttributeDefinition(description = "The most requests for counters a second; 0 for no limit", min = "0")
    public int rate() default 100_000;

    @AttributeDefinition(description = "The most requests in flight", min = "1", max = "" + DiscoveryOptions.MAX_WINDOW)
    public int window() default 64;

    @AttributeDefinition(description = "Seconds that each try of a request waits", min = "0.001", max = "60")
    double timeoutSeconds() default 0.5;

    @AttributeDefinition(description = "How often an unanswered request is tried again", min = "0", max = "10")
    public int retries() default 2;

    /** The name starts with a dot, which keeps it out of the properties of services. */
    @AttributeDefinition(
            name = "M_Key",
            description = "The M_Key, in decimal or with 0x",
            type = AttributeType.PASSWORD)
    @CheckedBy(KeyCheck.class)
    String _mKey() default "0";

    @AttributeDefinition(description = "The service level of requests for counters, or sa for that of each path")
    @CheckedBy(ServiceLevelCheck.class)
    String serviceLevel() default "0";

    @AttributeDefinition(description = "This instance's part of the fabric, such as 2/3 for the second of three")
    @CheckedBy(ShardCheck.class)
    public String shard() default "1/1";

    @AttributeDefinition(description = "Clear a narrow counter once it is three quarters full")
    public boolean clearCounters() default false;

    @AttributeDefinition(description = "How many errors within errorWindowSeconds are a finding", min = "1")
    public int errors() default 10;

    @AttributeDefinition(description = "Seconds for which an error counts", min = "1", max = WEEK)
    double errorWindowSeconds() default 60;

    @AttributeDefinition(
            description = "How many times that a link goes down within flapWindowSeconds are a finding",
            min = "1")
    public int flaps() default 3;

    @AttributeDefinition(description = "Seconds for which a link's going down counts", min = "1", max = WEEK)
    double flapWindowSeconds() default 600;

    @AttributeDefinition(description = "How many ticks of PortXmitWait a second are a finding", min = "1", max = "1e15")
    public double congestion() default 10_000_000;

    @AttributeDefinition(
            description = "Seconds for which a link may stay in Initialize or Armed before it is a finding",
            min = "0",
            max = WEEK)
    double inactiveSeconds() default 20;

    @AttributeDefinition(
            description = "The share of a sweep's tries, in percent, whose loss is a finding",
            min = "0",
            max = "100")
    public double lossPercent() default 1;

    @AttributeDefinition(
            description = "Days for which the totals of a node that has left the fabric are kept",
            min = "1",
            max = "36500")
    int keepDays() default 365;

    @AttributeDefinition(description = "How many samples are kept of each port", min = "0", max = "100000")
    public int history() default 240;

    @AttributeDefinition(description = "How many events are kept", min = "1", max = "100000")
    public int events() default 10_000;

    @AttributeDefinition(description = "Not for operators: the settings bundle puts here what is wrong with the rest")
    String _problem() default "";

    final class ServiceLevelCheck implements ValueCheck {
        @Override
        public boolean accepts(String text) {
            return text.matches("(?i)sa|\\d|1[0-5]");
        }

        @Override
        public String expected() {
            return "from 0 to 15, or sa";
        }
    }

    final class ShardCheck implements ValueCheck {
        @Override
        public boolean accepts(String text) {
            try {
                Shard.parse(text);
                return true;
            } catch (IllegalArgumentException e) {
                return false;
            }
        }

        @Override
        public String expected() {
            return "i/n with i from 1 to n";
        }
    }
}
