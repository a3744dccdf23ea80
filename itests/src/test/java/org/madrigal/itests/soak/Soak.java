package org.madrigal.itests.soak;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.hotswap.CountingJar;
import org.madrigal.itests.hotswap.LoadedCounter;

/**
 * Updates bundles at random under load, while links flap and ibsim restarts. Its name keeps it out of {@code mvn verify};
 * docs/soak.md has the command.
 */
class Soak {
    private static final int MINUTES = Integer.getInteger("madrigal.minutes", 20);
    private static final long SEED = Long.getLong("madrigal.seed", 1);
    private static final int SWAPS_A_LAP = MINUTES * 55 / Gauge.SAMPLES;
    private static final int SWAPS_A_ROUND = 10;

    /** Longer than idle threads live, and than ibsim's port takes to open again. */
    private static final Duration REST = Duration.ofSeconds(7);

    private final Random random = new Random(SEED);
    private final Map<String, Integer> swaps = new TreeMap<>();
    private boolean plugged = true;
    private int flaps;

    @AutoClose
    private final Subject subject = new Subject();

    private final List<String> bundles = subject.swappableBundles();

    private final LoadedCounter counter = new LoadedCounter(subject.madrigal, subject.url("/"));

    Soak() throws IOException {}

    @Test
    void noRequestIsLostToASwapAndNothingGrows() throws IOException, InterruptedException {
        System.out.printf("Seed %d, %d minutes, in %s%n", SEED, MINUTES, subject.madrigal.home());
        if (Boolean.getBoolean("madrigal.leak")) {
            subject.install(PlantedLeak.class);
        }
        subject.install(Load.class);
        System.out.println(
                "Lap\t" + Stream.of(Gauge.values()).map(gauge -> gauge.title).collect(Collectors.joining("\t")));
        Instant start = Instant.now();
        Duration lap = Duration.ofMinutes(MINUTES).dividedBy(Gauge.SAMPLES);
        for (int done = 0; done < Gauge.SAMPLES; done++) {
            runLap(start.plus(lap.multipliedBy(done + 1)).minus(REST));
            Thread.sleep(REST.toMillis());
            subject.sample();
            System.out.println(done + 1 + "\t" + subject.data(Sampler.SAMPLES).get(done));
        }
        List<Integer> opens = subject.opens();
        subject.madrigal.output("bundle:stop " + Load.class.getName());
        System.out.println("Counted Sets: " + counter.stopAndCheck());
        judge(Duration.between(start, Instant.now()), opens);
    }

    /** A machine that cannot keep up makes the run longer, and leaves out no swap. */
    private void runLap(Instant end) throws IOException, InterruptedException {
        List<String> order = chooseSwaps();
        for (int done = 0; done < order.size(); done += SWAPS_A_ROUND) {
            int left = order.size() - done;
            int count = Math.min(left, SWAPS_A_ROUND);
            Instant now = Instant.now();
            Instant next =
                    now.plus(Duration.between(now, end).multipliedBy(count).dividedBy(left));
            runRound(order.subList(done, done + count));
            Thread.sleep(Math.max(0, Duration.between(Instant.now(), next).toMillis()));
        }
        plugged = true;
        subject.round(plugged, List.of());
    }

    /** A lap ends with each bundle once, so that at every sample each has run about as long, and loaded as much. */
    private List<String> chooseSwaps() {
        List<String> order = new ArrayList<>(bundles);
        Collections.shuffle(order, random);
        while (order.size() < SWAPS_A_LAP) {
            order.add(0, bundles.get(random.nextInt(bundles.size())));
        }
        return order;
    }

    private void runRound(List<String> chosen) throws IOException {
        boolean plug = random.nextBoolean();
        boolean restart = random.nextInt(3) == 0;
        if (restart) {
            subject.killIbsim();
        }
        subject.round(plug, chosen);
        if (restart) {
            subject.restartIbsim();
        }
        counter.swap(CountingJar.BROKEN.get(random.nextInt(CountingJar.BROKEN.size())));
        counter.swap(CountingJar.GOOD);
        flaps += plugged && !plug ? 1 : 0;
        plugged = plug;
        chosen.forEach(bundle -> swaps.merge(bundle, 1, Integer::sum));
    }

    private static boolean isAboutABrokenJar(String logEntry) {
        return Stream.of("planted in build", "org.example.counter", "Component: counter")
                .anyMatch(logEntry::contains);
    }

    private void judge(Duration took, List<Integer> opens) throws IOException {
        List<FlowResult> flows =
                subject.data(Load.RESULTS).stream().map(FlowResult::parse).toList();
        List<String> samples = subject.data(Sampler.SAMPLES);
        List<String> errors = subject.madrigal
                .log()
                .transform(log -> Stream.of(log.split("\\n(?=\\d{4}-)")))
                .filter(entry -> entry.contains("| ERROR |") && !isAboutABrokenJar(entry))
                .map(entry -> entry.lines().limit(2).collect(Collectors.joining(" ")))
                .toList();

        System.out.printf(
                "%n%d swaps, %d flaps and %d restarts of ibsim in %d s; %d errors in the log%n%s%n%n%s%n",
                swaps.values().stream().mapToInt(Integer::intValue).sum(),
                flaps,
                subject.restarts(),
                took.toSeconds(),
                errors.size(),
                swaps,
                FlowResult.HEADING);
        flows.forEach(System.out::println);
        System.out.printf("%n%s%n", Gauge.HEADING);
        Stream.of(Gauge.values()).forEach(gauge -> System.out.println(gauge.row(samples)));

        assertSoftly(soak -> {
            soak.assertThat(flows)
                    .filteredOn(flow -> flow.problem().isPresent())
                    .as("flows")
                    .isEmpty();
            soak.assertThat(Gauge.values())
                    .filteredOn(gauge -> !gauge.isLevel(samples))
                    .as("growth")
                    .isEmpty();
            soak.assertThat(opens).as("opens of each port").startsWith(1, 1);
            soak.assertThat(errors).as("errors in the log").isEmpty();
        });
    }
}
