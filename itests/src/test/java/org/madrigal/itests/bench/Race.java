package org.madrigal.itests.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs contenders in turns, so that whatever else befalls the machine befalls them all. */
final class Race {
    private static final int ROUNDS = Integer.getInteger("madrigal.rounds", 5);

    private final List<Contender> contenders = new ArrayList<>();
    private final int warmUps;

    private record Contender(Callable<Double> run, Samples samples) {}

    Race(int warmUps) {
        this.warmUps = warmUps;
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
        for (int round = 0; round < ROUNDS; round++) {
            for (Contender contender : contenders) {
                contender.samples().add(contender.run().call());
            }
        }
    }
}
