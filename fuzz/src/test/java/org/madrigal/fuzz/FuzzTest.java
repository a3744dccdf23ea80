package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs Jazzer in a JVM of its own, since libFuzzer ends the process that it runs in. */
class FuzzTest {
    private static final Path OUTPUT = Path.of("target", "fuzz").toAbsolutePath();
    private static final int SHORT_RUN = 3000;

    @TempDir
    Path scratch;

    private final Map<Targets, Integer> seeds = new EnumMap<>(Targets.class);

    @TestFactory
    Stream<DynamicTest> nothingIsFound() {
        String input = System.getProperty("fuzz.input");
        Integer seconds = Integer.getInteger("fuzz.seconds");
        String names = System.getProperty("fuzz.targets");
        List<Targets> chosen = names == null
                ? List.of(Targets.values())
                : Stream.of(names.split(",")).map(Targets::valueOf).toList();
        if (input != null) {
            return Stream.of(
                    dynamicTest(input, () -> new Entry(chosen, scratch).run(Files.readAllBytes(Path.of(input)))));
        }
        if (seconds == null) {
            return Stream.of(dynamicTest("in the short run", () -> shortRun(chosen)));
        }
        return chosen.stream()
                .map(target -> dynamicTest(target.name(), () -> {
                    Path folder = OUTPUT.resolve(target.name());
                    fuzz(List.of(target), folder, folder.resolve("corpus"), 4, "-max_total_time=" + seconds);
                }));
    }

    /** The targets share one JVM, since starting Jazzer takes longer than their runs. */
    private void shortRun(List<Targets> chosen) throws Exception {
        String log = fuzz(
                chosen,
                OUTPUT.resolve("all"),
                scratch.resolve("corpus"),
                1,
                "-seed=1",
                "-runs=" + SHORT_RUN,
                "-reload=0");

        assertThat(log).contains("Done " + SHORT_RUN + " runs").containsPattern("NEW +cov:");
        for (Targets target : chosen) {
            Matcher runs = Pattern.compile(target + " ran (\\d+) times").matcher(log);
            assertThat(runs.find()).as("%s ran", target).isTrue();
            assertThat(Integer.parseInt(runs.group(1))).as("runs of %s", target).isGreaterThan(seeds.get(target));
        }
    }

    /** Gives the log. The tier is the JVM's highest compiler, of which a short run does better without the last. */
    private String fuzz(List<Targets> targets, Path folder, Path corpus, int tier, String... options) throws Exception {
        Files.createDirectories(folder);
        Files.createDirectories(corpus);
        for (Targets target : targets) {

            for (byte[] seed : target.in(scratch).seeds()) {
                byte[] input = ByteBuffer.allocate(1 + seed.length)
                        .put((byte) target.ordinal())
                        .put(seed)
                        .array();
                Files.write(corpus.resolve(target + "-" + seeds.merge(target, 1, Integer::sum)), input);
            }
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + tier,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-Dorg.slf4j.simpleLogger.log.org.madrigal.monitor=off",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Entry.class.getName(),
                "--target_args=" + targets.stream().map(Targets::name).collect(Collectors.joining(" ")),
                "--instrumentation_includes=org.madrigal.**",
                "--instrumentation_excludes=org.madrigal.fuzz.**",
                "--custom_hook_includes=org.madrigal.**",
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder + "/",
                "-max_len=8192",
                // A hang, even on a busy machine.
                "-timeout=120",
                corpus.toString()));
        command.addAll(List.of(options));

        Path file = folder.resolve("log");
        int status = run(command, scratch, file);
        String log = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        assertThat(status)
                .withFailMessage(() -> "see %s:%n%s".formatted(file, finding(log)))
                .isZero();
        return log;
    }

    private static int run(List<String> command, Path folder, Path log) throws IOException, InterruptedException {
        Process jazzer = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(jazzer::destroyForcibly));
        return jazzer.waitFor();
    }

    private static String finding(String log) {
        int start = log.indexOf("== Java Exception");
        return log.substring(start >= 0 ? start : Math.max(0, log.length() - 5000));
    }
}
