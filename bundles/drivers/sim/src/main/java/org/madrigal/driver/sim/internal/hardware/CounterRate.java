package org.madrigal.driver.sim.internal.hardware;

/**
 * How fast a counter rises with the clock, so that an idle fabric can show traffic without doing any work.
 *
 * @param swing how far the rate swings about its mean, from 0 to 1
 * @param period of the swing, in seconds
 */
public record CounterRate(double perSecond, double swing, double period, double phase) {
    static final CounterRate NONE = steady(0);

    public static CounterRate steady(double perSecond) {
        return new CounterRate(perSecond, 0, 1, 0);
    }

    public CounterRate times(double factor) {
        return new CounterRate(perSecond * factor, swing, period, phase);
    }

    /** What is counted between two times, in seconds. */
    long between(double from, double to) {
        return (long) Math.max(0, perSecond * (integral(to) - integral(from)));
    }

    private double integral(double seconds) {
        double radiansPerSecond = 2 * Math.PI / period;
        return seconds - swing * Math.cos(radiansPerSecond * seconds + phase) / radiansPerSecond;
    }
}
