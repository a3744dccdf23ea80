package org.madrigal.monitor.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.settings.Shard;
import org.madrigal.testkit.Deployment;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortState;

/**
 * Breaks and mends a fabric at random while the monitor sweeps it in the background, and after each step holds what the monitor says
 * against what is so. {@code -Dmadrigal.seeds=1000} runs more seeds.
 */
class OracleTest {
    private static final int STEPS = 30;

    /** For the longest back-off of a discovery, then a grace time, each with a sweep before it. */
    private static final Duration STEP = Duration.ofSeconds(125);

    private final List<String> steps = new ArrayList<>();
    private final List<Runnable> repairs = new ArrayList<>();
    private Random random;
    private Bench bench;
    private Truth truth;
    private TotalsOracle totals;
    private Shard shard;
    private Guid builtInSm;

    static IntStream seeds() {
        return IntStream.rangeClosed(
                Integer.getInteger("madrigal.firstSeed", 1), Integer.getInteger("madrigal.seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyFaultIsReportedOrNotSeenAndNothingElseIs(int seed, @TempDir Path folder) {
        random = new Random(new SplittableRandom(seed).nextLong());
        shard = seed % 4 == 0 ? new Shard(1 + random.nextInt(2), 2) : new Shard(1, 1);
        try (var opened = new Bench("sim:fat-tree?k=4&seed=" + seed, folder)) {
            bench = opened;
            truth = new Truth(bench.control);
            builtInSm = bench.guid(Truth.LOCAL);
            totals = new TotalsOracle(bench.control);
            var findings = new FindingOracle(truth, shard);
            truth.ports.forEach(port -> totals.count(port, random.nextInt(1_000_000)));
            bench.configure("shard", shard.number() + "/" + shard.count());
            bench.configure("intervalSeconds", 15.0);
            for (int step = 0; step < STEPS; step++) {
                bench.fabric.advance(STEP);
                findings.verify(bench.last(), bench.control);
                totals.verify(bench.last());
                bench.sent.clear();
                act();
            }
        } catch (AssertionError e) {
            throw new AssertionError("seed " + seed + ", after " + steps + ": " + e.getMessage(), e);
        }
    }

    private void act() {
        if (random.nextInt(8) < Math.min(repairs.size(), 4)) {
            int chosen = random.nextInt(repairs.size());
            steps.add("repair " + chosen);
            repairs.remove(chosen).run();
        } else {
            switch (random.nextInt(6)) {
                case 0, 1 -> breakLink(any(truth.ports));
                case 2 -> breakNode(any(truth.ports).node());
                case 3 -> changeManagers();
                case 4 -> changeCounters();
                default -> troubleTheMonitor();
            }
        }
        // A shard hears of changes to the other's nodes from the SA alone.
        if (shard.count() > 1 && !steps.get(steps.size() - 1).startsWith("exchange")) {
            bench.subnet.changed();
        }
    }

    private void breakLink(PortId port) {
        FabricControl control = bench.control;
        Guid node = port.node();
        int number = port.number();
        Runnable fullRate = () -> control.limit(node, number, LinkWidth.X4, LinkSpeed.HDR);
        String at = " " + truth.names.get(node) + "/" + number;
        switch (random.nextInt(5)) {
            case 0 -> fault("pull" + at, pulled -> control.plug(node, number, !pulled));
            case 1 -> fault("narrow" + at, () -> control.limit(node, number, LinkWidth.X1, LinkSpeed.HDR), fullRate);
            case 2 -> fault("slow" + at, () -> control.limit(node, number, LinkWidth.X4, LinkSpeed.EDR), fullRate);
            case 3 ->
                fault(
                        "stall" + at,
                        stalled -> control.stall(node, number, stalled ? PortState.ARMED : PortState.ACTIVE));
            default ->
                fault("errors" + at, erring -> {
                    control.raiseCounter(node, number, Counter.SYMBOL_ERRORS, erring ? 5 : 0);
                    include(truth.erring, port, erring);
                });
        }
    }

    private void breakNode(Guid node) {
        String name = truth.names.get(node);
        if (random.nextBoolean() || name.equals(Truth.LOCAL)) {
            fault(
                    "unplug " + name,
                    dead -> bench.plugAll(name, 1, truth.portsOf(node).size(), !dead));
        } else {
            fault("silence " + name, silent -> {
                bench.silence(name, silent);
                include(truth.silent, node, silent);
            });
        }
    }

    /** The local port's event, or trap 144, tells the monitor of a new manager. */
    private void changeManagers() {
        Guid host = anyHost();
        if (random.nextBoolean() && truth.masters.contains(builtInSm)) {
            fault("stop the SM", stopped -> {
                bench.runSm(!stopped);
                include(truth.masters, builtInSm, !stopped);
            });
        } else if (truth.masters.equals(Set.of(builtInSm))
                && !host.equals(builtInSm)
                && truth.isUp(new PortId(host, 1))) {
            if (random.nextBoolean()) {
                Deployment rival = bench.addMaster(truth.names.get(host));
                fault("a master on " + truth.names.get(host), () -> truth.masters.add(host), () -> {
                    rival.close();
                    truth.masters.remove(host);
                });
            } else {
                steps.add("fail over to " + truth.names.get(host));
                bench.fabric.port().hardware(ManagedSubnet.class).orElseThrow().failOver(host);
                truth.masters.clear();
                truth.masters.add(host);
                builtInSm = host;
            }
            bench.subnet.changed();
        } else {
            changeCounters();
        }
    }

    private void changeCounters() {
        boolean clear = random.nextInt(3) == 0;
        steps.add(clear ? "clear" : "count");
        random.ints(24, 0, truth.ports.size()).distinct().boxed().toList().forEach(at -> {
            if (clear) {
                totals.clear(truth.ports.get(at));
            } else {
                totals.count(truth.ports.get(at), random.nextInt(1_000_000));
            }
        });
    }

    private void troubleTheMonitor() {
        Guid one = anyHost();
        Guid other = anyHost();
        List<PortId> trunks = truth.ports.stream()
                .filter(port -> truth.isActive(port)
                        && truth.isSwitch(port.node())
                        && truth.isSwitch(truth.peer(port).node()))
                .toList();
        int choice = random.nextInt(3);
        if (choice == 0) {
            fault("loss", lossy -> {
                bench.control.inject(Faults.NONE.withLoss(lossy ? 5 : 0));
                truth.lossy = lossy;
            });
        } else if (choice == 1 && !one.equals(other) && !truth.silent.contains(one) && !truth.silent.contains(other)) {
            steps.add("exchange " + truth.names.get(one) + " " + truth.names.get(other));
            PortId trunk = any(trunks);
            bench.exchangeLids(truth.names.get(one), truth.names.get(other), trunk.node(), trunk.number());
        } else {
            steps.add("restart");
            bench.subnet.close();
            bench.fabric.advance(Duration.ofSeconds(random.nextInt(200)));
            bench.restart();
        }
    }

    private void fault(String name, Consumer<Boolean> broken) {
        fault(name, () -> broken.accept(true), () -> broken.accept(false));
    }

    private void fault(String name, Runnable cause, Runnable repair) {
        steps.add(name);
        cause.run();
        repairs.add(repair);
    }

    /** Not the local one, whose new LID the monitor would hear of at once. */
    private Guid anyHost() {
        return bench.guid("host-%05d".formatted(2 + random.nextInt(15)));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static <T> void include(Set<T> set, T member, boolean included) {
        if (included) {
            set.add(member);
        } else {
            set.remove(member);
        }
    }
}
