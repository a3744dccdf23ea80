package org.madrigal.runtime.internal.time;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads times as people type them: a span such as {@code 90s} or {@code 1d12h}, or a date and time in ISO 8601. */
public final class Times {
    /** A capital M could mean months. */
    private static final Pattern SPAN = Pattern.compile(
            "(?=\\d)(?:(\\d{1,4})d)?(?:(\\d{1,5})h)?(?:(\\d{1,6})(?-i:m))?(?:(\\d{1,8})s)?", Pattern.CASE_INSENSITIVE);

    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS);
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu-MM-dd['T'HH:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][XXX]]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    /** A span counts back from now. */
    public static Instant past(String text, Instant now) {
        return span(text).map(now::minus).orElseGet(() -> time(text));
    }

    /** A span counts on from now. */
    public static Instant future(String text, Instant now) {
        return span(text).map(now::plus).orElseGet(() -> time(text));
    }

    /** Empty if the text is no span. */
    public static Optional<Duration> span(String text) {
        Matcher parts = SPAN.matcher(text.replace(" ", ""));
        if (!parts.matches()) {
            return Optional.empty();
        }
        return IntStream.range(0, UNITS.size())
                .filter(unit -> parts.group(unit + 1) != null)
                .mapToObj(unit -> Duration.of(Long.parseLong(parts.group(unit + 1)), UNITS.get(unit)))
                .reduce(Duration::plus);
    }

    /** With no offset, a time is in this machine's zone. */
    private static Instant time(String text) {
        try {
            return TIME.withZone(ZoneId.systemDefault()).parse(text.strip().replace(' ', 'T'), Instant::from);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is neither a span such as 30m, 2h or 7d, nor a time such as 2026-03-01T08:00Z");
        }
    }
}
