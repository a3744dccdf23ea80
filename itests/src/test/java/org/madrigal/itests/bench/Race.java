package org.madrigal.itests.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs contenders in turns, so that whatever else befalls the machine befalls them all. */
final class Race {
    private static final int ROUNDS = Integer.getInteger("madrigal.rounds", 5);

    private final List<Contender> contenders = new ArrayList<>();
    private final int warmUps;
    private final int rounds;

    private record Contender(Callable<Double> run, Samples samples) {}

    Race(int warmUps) {
        this(warmUps, ROUNDS);
    }

    Race(int warmUps, int rounds) {
        this.warmUps = warmUps;
        this.rounds = rounds;
    }

    /** For runs of many seconds: fewer rounds, and none to warm up. */
    static Race ofLongRuns() {
        return new Race(0, (ROUNDS + 1) / 2);
    }

    /** The samples are there once the race has been {@link #run}. */
    Samples enter(Callable<Double> run) {
        var contender = new Contender(run, new Samples());
        contenders.add(contender);
        return contender.samples();
    }

    void warmUp() throws Exception {
        for (int round = 0; round < warmUps; round++) {
            for (Contender contender : contenders) {
                contender.run().call();
            }
        }
    }

    void run() throws Exception {
        warmUp();
        for (int round = 0; round < rounds; round++) {
            for (Contender contender : contenders) {
                contender.samples().add(contender.run().call());
            }
        }
    }
}
