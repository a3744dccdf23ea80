package org.madrigal.itests.hotswap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;

/** Swaps the jar of {@link CountingAgent} in an instance's deploy/, under a {@link CountingLoad}. */
public final class LoadedCounter {
    static final String FILE = "counter.jar";

    private static final Duration POLL = Duration.ofMillis(20);

    private final Madrigal madrigal;
    private final URI problems;
    private int build;

    /** Deploys the first build, and starts the load. The address is that of the instance's page. */
    public LoadedCounter(Madrigal madrigal, URI page) throws IOException {
        this.madrigal = madrigal;
        problems = page.resolve("/api/v1/problems");
        madrigal.output("config:property-set -p org.apache.felix.fileinstall~deploy felix.fileinstall.poll 50");
        madrigal.deploy(CountingJar.GOOD.agent(++build), FILE);
        await().atMost(Child.PATIENCE).until(() -> madrigal.output("mad:agents").contains("org.example.counter"));
        madrigal.output("bundle:install -s " + TestBundle.of(CountingLoad.class).toUri());
    }

    /** Overwrites the jar with the next build, and returns that build once it serves or is refused. */
    public int swap(CountingJar kind) throws IOException {
        madrigal.deploy(kind.agent(++build), FILE);
        if (kind == CountingJar.GOOD) {
            awaitServing(build);
            awaitProblems(text -> !text.contains(FILE));
        } else {
            String number = kind == CountingJar.HALF_COPIED ? "" : Integer.toString(build);
            // In one problem: an agent that has failed is one too, while the jar still stands refused for its last
            // fault.
            String refusal = "(?s).*" + FILE + "[^}]*" + Pattern.quote(kind.cause) + "[^}]*" + number + ".*";
            awaitProblems(Pattern.compile(refusal).asMatchPredicate());
        }
        return build;
    }

    void awaitServing(int expected) {
        await().atMost(Child.PATIENCE)
                .pollInterval(POLL)
                .ignoreExceptions()
                .until(this::serving, found -> found == expected);
    }

    int serving() throws IOException {
        return Integer.parseInt(Files.readString(madrigal.home().resolve("data/" + CountingLoad.SERVING)));
    }

    String awaitProblems(Predicate<String> wanted) {
        return await().atMost(Child.PATIENCE)
                .pollInterval(POLL)
                .until(() -> Http.get(problems).body(), wanted);
    }

    /** Stops the load, checks that no request and no state was lost and no Set ran twice, and returns its figures. */
    public Properties stopAndCheck() throws IOException {
        madrigal.output("bundle:uninstall " + CountingLoad.class.getName());
        var results = new Properties();
        try (var in = Files.newBufferedReader(madrigal.home().resolve("data/" + CountingLoad.RESULTS))) {
            results.load(in);
        }
        String sets = results.getProperty("sets");
        assertThat(Integer.parseInt(sets)).isGreaterThan(build);
        assertThat(results)
                .containsEntry("failures", "0")
                .containsEntry("executions", sets)
                .containsEntry("distinctCounts", sets);
        return results;
    }
}
