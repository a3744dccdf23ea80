package org.madrigal.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.madrigal.itests.support.Child;

/** A program's time from its start to its end, with its output going to a file. */
record Timed(double seconds, String out) {
    static Timed run(ProcessBuilder command) {
        long start = System.nanoTime();
        var child = new Child(command);
        child.handle().onExit().join();
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Timed(seconds, child.finish().successfulOutput());
    }

    /** The time counts only if the work was done. */
    double secondsIfPrinted(String text) {
        assertThat(out).contains(text);
        return seconds;
    }

    double secondsIfPrinted(int lines, String start) {
        assertThat(out.lines().filter(line -> line.startsWith(start)).count())
                .as("lines that start with %s", start)
                .isEqualTo(lines);
        return seconds;
    }
}
