package org.madrigal.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;

/** A running instance with a user's settings and the {@link Workbench}. Its monitor sweeps only when asked. */
record Resident(Madrigal madrigal) implements AutoCloseable {
    static Resident on(String port, String... jvmOptions) throws IOException {
        Madrigal madrigal = Madrigal.inNewHome().withJvmOptions(jvmOptions).start(port);
        Path bundle =
                Files.move(TestBundle.of(Workbench.class), madrigal.folder().resolve("workbench.jar"));
        madrigal.run("exec", "id = bundle:install --start '" + bundle.toUri() + "'; echo")
                .successfulOutput();
        return new Resident(madrigal);
    }

    /** Timed from outside as a stock tool is, so the start of the launcher and its JVM counts. */
    Timed exec(String line) {
        return Timed.run(madrigal.command("exec", line));
    }

    /** Timed inside the instance, as at its console. */
    Timed inside(String line) {
        String out = madrigal.output("bench:mark", line, "bench:elapsed");
        int last = out.lastIndexOf('\n', out.length() - 2) + 1;
        return new Timed(Double.parseDouble(out.substring(last)), out.substring(0, last));
    }

    double roundTrips(int window, int count) {
        return inside("bench:roundtrips " + window + " " + count).seconds();
    }

    /** A field of /proc/PID/status, such as VmRSS. */
    long mebibytes(String field) throws IOException {
        try (Stream<String> lines =
                Files.lines(Path.of("/proc/" + madrigal.process().pid() + "/status"))) {
            String line = lines.filter(each -> each.startsWith(field + ":"))
                    .findFirst()
                    .orElseThrow();
            return Long.parseLong(line.replaceAll("\\D", "")) / 1024;
        }
    }

    /** What is left in the heap after a full collection. */
    long liveMebibytes() throws IOException {
        String jcmd = System.getProperty("java.home") + "/bin/jcmd";
        var histogram =
                new ProcessBuilder(jcmd, Long.toString(madrigal.process().pid()), "GC.class_histogram");
        List<String> lines = Timed.run(histogram.directory(madrigal.folder().toFile()))
                .out()
                .lines()
                .toList();
        String[] total = lines.get(lines.size() - 1).split(" +");
        assertThat(total[0]).isEqualTo("Total");
        return Long.parseLong(total[2]) >> 20;
    }

    @Override
    public void close() {
        madrigal.close();
    }
}
