package org.madrigal.itests.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import org.madrigal.itests.support.Folders;

/** Adds rows to the table that {@code ./measure} prints at the end. A missed target is a result, and no failure. */
final class Report {
    private Report() {}

    static void row(String work, String madrigal, String peer, double ratio, Target target) throws IOException {
        row(work, madrigal, peer, String.format(Locale.ROOT, "%.2f", ratio), target.judge(ratio));
    }

    /** A row in which the ratio says how many times as fast Madrigal is. */
    static void faster(String work, Samples ours, String peer, Samples theirs, Target target) throws IOException {
        row(work, ours.seconds(), peer + ": " + theirs.seconds(), theirs.median() / ours.median(), target);
    }

    static void row(String... cells) throws IOException {
        String line = "| " + String.join(" | ", cells) + " |\n";
        System.out.print(line);
        Files.writeString(Folders.TARGET.resolve("benchmarks.md"), line, CREATE, APPEND);
    }

    interface Target {
        Target NONE = value -> "";

        String judge(double value);

        static Target atLeast(double bound) {
            return value -> "at least " + bound + (value >= bound ? ": met" : ": missed");
        }

        static Target atMost(double bound) {
            return value -> "at most " + bound + (value <= bound ? ": met" : ": missed");
        }
    }
}
