package org.madrigal.doctor.internal;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one check found.
 *
 * @param cure null unless it is a warning or a failure
 */
record Result(
        String check,
        Verdict verdict,
        String detail,
        @Nullable String cure) {
    enum Verdict {
        OK,
        /** Madrigal works, but not all of it. */
        WARNING,
        FAILED,
        /** It could not be tried, so it is not known to be well. */
        SKIPPED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Result ok(String check, String detail) {
        return new Result(check, Verdict.OK, detail, null);
    }

    static Result warning(String check, String detail, String cure) {
        return new Result(check, Verdict.WARNING, detail, cure);
    }

    static Result failed(String check, String detail, String cure) {
        return new Result(check, Verdict.FAILED, detail, cure);
    }

    static Result skipped(String check, String why) {
        return new Result(check, Verdict.SKIPPED, why, null);
    }

    boolean isOk() {
        return verdict == Verdict.OK;
    }

    boolean hasFailed() {
        return verdict == Verdict.FAILED;
    }
}
