package org.madrigal.checks.plan.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.wire.Printable;

/** The file being read: its cables so far, its limits and its messages. */
final class PlanFile {
    /** Room for a full subnet in which each cable is listed from both ends. */
    static final int MAX_CABLES = 300_000;

    static final int MAX_TEXT = 255;
    private static final int MAX_WARNINGS = 20;

    private final String name;
    private final Consumer<String> warnings;
    private final List<Cable> cables = new ArrayList<>();
    private int warned;

    PlanFile(String name, Consumer<String> warnings) {
        this.name = name;
        this.warnings = warnings;
    }

    /** Refuses a name, a port or a rack that is too long to be one. Each is in many rows, so they are shared. */
    static String text(String value) {
        if (value.length() > MAX_TEXT) {
            throw new IllegalArgumentException("a name or a port has at most " + MAX_TEXT + " characters");
        }
        return value.intern();
    }

    void add(Cable cable) throws TopologyFormatException {
        if (cables.size() == MAX_CABLES) {
            throw error(cable.row() + ": a plan has at most " + MAX_CABLES + " rows of cables");
        }
        cables.add(cable);
    }

    List<Cable> cables() throws TopologyFormatException {
        if (cables.isEmpty()) {
            throw error("it has no InfiniBand cable");
        }
        return cables;
    }

    TopologyFormatException error(String problem) {
        return new TopologyFormatException(Printable.of(name + ": " + problem));
    }

    void warn(String problem) {
        if (warned <= MAX_WARNINGS) {
            warnings.accept(Printable.of(
                    name + ": " + (warned++ < MAX_WARNINGS ? problem : "more warnings follow, and are not shown")));
        }
    }
}
