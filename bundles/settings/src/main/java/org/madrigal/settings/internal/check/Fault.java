package org.madrigal.settings.internal.check;

import java.nio.file.Path;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.InstanceProblem.Kind;
import org.madrigal.wire.Printable;

/**
 * One mistake in a configuration.
 *
 * @param source the file, or the PID of a configuration that has none
 * @param line counted from 1; 0 if the mistake is on no one line
 */
public record Fault(Kind kind, String source, int line, String text) {
    public static Fault in(Path file, Kind kind, String text) {
        return new Fault(kind, file.toString(), 0, text);
    }

    public InstanceProblem about(String pid) {
        return new InstanceProblem(kind, pid, source, Printable.of((line == 0 ? "" : "line " + line + ": ") + text));
    }

    @Override
    public String toString() {
        return Printable.of(source + (line == 0 ? "" : ": line " + line) + ": " + text);
    }
}
