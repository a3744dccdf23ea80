package org.madrigal.settings.internal.check;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses which name was meant. Case and punctuation make no difference, so that m_key is close to .mKey. */
public final class Spelling {
    /** Two letters that changed places are this far apart. */
    private static final int SLIP = 2;

    private Spelling() {}

    public static Optional<String> nearest(String typed, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparing((String name) -> !resembles(typed, name))
                        .thenComparing(name -> distance(typed, name))
                        .thenComparing(Comparator.naturalOrder()));
    }

    public static boolean isClose(String typed, String known) {
        return distance(typed, known) <= SLIP;
    }

    /** Whether the two are close, or one is a part of the other. */
    static boolean resembles(String typed, String known) {
        return isClose(typed, known)
                || (letters(typed).length() > SLIP && letters(known).contains(letters(typed)))
                || letters(typed).contains(letters(known));
    }

    /** Whether a word of the known name is in the typed one, as "login" of loginOnLoopback is in requireLogin. */
    static boolean hasWordOf(String typed, String known) {
        return Stream.of(known.split("(?=\\p{Upper})"))
                .map(Spelling::letters)
                .anyMatch(word -> word.length() > SLIP && letters(typed).contains(word));
    }

    private static int distance(String one, String other) {
        return LevenshteinDistance.getDefaultInstance().apply(letters(one), letters(other));
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[._-]", "");
    }
}
