package org.madrigal.core.internal.hosting;

/** The order of services in OSGi: the highest ranking first, then the oldest. */
public record Rank(int ranking, long serviceId) implements Comparable<Rank> {
    public static final Rank LAST = new Rank(Integer.MIN_VALUE, Long.MAX_VALUE);

    @Override
    public int compareTo(Rank other) {
        int byRanking = Integer.compare(other.ranking, ranking);
        return byRanking != 0 ? byRanking : Long.compare(serviceId, other.serviceId);
    }
}
