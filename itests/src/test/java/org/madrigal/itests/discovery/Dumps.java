package org.madrigal.itests.discovery;

import java.util.Arrays;
import java.util.List;

/** Compares the text of dumps, with none of the product's code. */
final class Dumps {
    private Dumps() {}

    /** The heading and each node's record, whole and sorted, without the time or the number of MADs. */
    static List<String> records(String dump) {
        String steady = dump.replaceAll("(?m)^# (Topology file: generated on|Total MADs used:) .*$", "# $1");
        return Arrays.stream(steady.strip().split("\n\n")).sorted().toList();
    }

    static long linesStartingWith(String start, String dump) {
        return dump.lines().filter(line -> line.startsWith(start)).count();
    }
}
