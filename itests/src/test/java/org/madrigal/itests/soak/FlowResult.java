package org.madrigal.itests.soak;

import java.util.Optional;

/** What became of one flow of the {@link Load}. */
record FlowResult(
        String name,
        boolean steady,
        long sent,
        long lost,
        long wrong,
        long longestMillis,
        boolean lastAnswered,
        String firstLoss) {
    private static final String ROW = "%-38s %9s %7s %6s %11s  %s";
    static final String HEADING = ROW.formatted("Flow", "Requests", "Lost", "Wrong", "Longest ms", "");

    static FlowResult parse(String line) {
        String[] cells = line.split("\t", -1);
        return new FlowResult(
                cells[0],
                Boolean.parseBoolean(cells[1]),
                Long.parseLong(cells[2]),
                Long.parseLong(cells[3]),
                Long.parseLong(cells[4]),
                Long.parseLong(cells[5]),
                Boolean.parseBoolean(cells[6]),
                cells[7]);
    }

    Optional<String> problem() {
        if (wrong > 0) {
            return Optional.of("WRONG ANSWERS");
        }
        if (steady) {
            return lost == 0 ? Optional.empty() : Optional.of("LOST TO A SWAP, first at " + firstLoss);
        }
        if (lost == 0) {
            return Optional.of("NEVER FAULTED");
        }
        return lastAnswered ? Optional.empty() : Optional.of("DID NOT RECOVER");
    }

    @Override
    public String toString() {
        return ROW.formatted(name, sent, lost, wrong, longestMillis, problem().orElse(steady ? "ok" : "recovered"));
    }
}
