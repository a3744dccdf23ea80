package org.madrigal.launcher.internal.control;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What {@code madrigal status} shows. The instance makes it, or the launcher when the instance cannot.
 *
 * @param detail why the state is what it is
 */
public record Status(
        State state,
        String home,
        Optional<String> detail,
        Optional<Long> pid,
        Optional<String> version,
        Section<Port> ports,
        Section<Sweep> sweeps,
        Section<Problem> failedBundles,
        Section<String> stoppedBundles,
        Section<Problem> badSettings,
        Section<Problem> refusedJars) {

    /** The exit statuses are those of init scripts, where 4 is "unknown". */
    public enum State {
        RUNNING(0),
        STOPPED(3),
        STARTING(4),
        /** Its process is there, but gives no answer. */
        UNRESPONSIVE(4),
        /** This user may not look, or cannot see enough to tell. */
        UNKNOWN(4);

        private final int exitStatus;

        State(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        public int exitStatus() {
            return exitStatus;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A list, and why there may be more than its items. */
    public record Section<T>(List<T> items, Optional<String> unknown) {
        public static <T> Section<T> of(List<T> items) {
            return new Section<>(items, Optional.empty());
        }

        public static <T> Section<T> unknown(String reason) {
            return new Section<>(List.of(), Optional.of(reason));
        }
    }

    public record Port(String uri, String state, boolean simulated, Optional<String> problem) {}

    /** When a port's last successful sweep ended, why the last attempt failed, and what else the monitor warns of. */
    public record Sweep(String uri, Optional<Instant> ended, Optional<String> problem, List<String> warnings) {}

    public record Problem(String kind, String subject, String source, String cause) {}

    /** The status of an instance of which nothing but its state could be seen. */
    public static Status unseen(State state, String home, Optional<String> detail, Optional<Long> pid) {
        String reason = "the instance has not answered";
        return new Status(
                state,
                home,
                detail,
                pid,
                Optional.empty(),
                Section.unknown(reason),
                Section.unknown(reason),
                Section.unknown(reason),
                Section.unknown(reason),
                Section.unknown(reason),
                Section.unknown(reason));
    }
}
