package org.madrigal.checks.plan.internal;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which column of a sheet holds what. Letter case, blanks and punctuation make no difference. */
final class Header {
    static final String EXPECTED = "no row names the columns: a sheet needs A-Node, A-Port, Z-Node and Z-Port,"
            + " or Name and HCA/Port twice, or StartDevice, StartPort, EndDevice and EndPort";

    private static final Pattern PUNCTUATION = Pattern.compile("[^a-z0-9]");
    private static final List<String> PREFIXES =
            List.of("a|(?:fields)?start|source|src|from", "z|b|end|destination|dest|dst|to");

    /** For each field and side, its columns. The last side has those with no prefix. */
    private final Map<Field, List<List<Integer>>> columns = new EnumMap<>(Field.class);

    enum Field {
        NODE("node|nodename|name|device|devicename"),
        PORT("port|hcaport"),
        RACK("rack"),
        UNIT("u|ru|unit|uheight"),
        TYPE("type|nodetype"),
        GUID("guid|nodeguid"),
        PROTOCOL("protocol"),
        LINK_TYPE("linktype"),
        STATE("state"),
        WIDTH("(?:link)?width"),
        SPEED("(?:link)?(?:speed|rate)(?:gbs|gbps)?");

        /** A program that saves two columns of one name numbers the second. */
        private final Pattern heading;

        Field(String names) {
            heading = Pattern.compile("(?:(%s)|(%s))?(?:%s)[12]?".formatted(PREFIXES.get(0), PREFIXES.get(1), names));
        }
    }

    Header(List<String> cells) {
        for (int column = 0; column < cells.size(); column++) {
            String heading = PUNCTUATION
                    .matcher(cells.get(column).toLowerCase(Locale.ROOT))
                    .replaceAll("");
            for (Field field : Field.values()) {
                Matcher found = field.heading.matcher(heading);
                if (found.matches()) {
                    sides(field)
                            .get(found.group(1) != null ? 0 : found.group(2) != null ? 1 : 2)
                            .add(column);
                }
            }
        }
    }

    boolean isOfCables() {
        return count(Field.NODE) >= 2 && count(Field.PORT) >= 2;
    }

    /** Whether it heads a list of nodes with their racks, which NVIDIA's workbook has beside its links. */
    boolean isOfNodes() {
        return count(Field.NODE) == 1 && count(Field.RACK) == 1 && count(Field.PORT) == 0;
    }

    /** The column of a field that is there once for a row, or -1. */
    int column(Field field) {
        List<Integer> plain = sides(field).get(2);
        if (plain.size() > 1) {
            throw twice(field);
        }
        return plain.isEmpty() ? -1 : plain.get(0);
    }

    /** The column of a field of end 0 or 1, or -1. Where the headings do not say which end they are of, their order does. */
    int column(Field field, int end) {
        List<List<Integer>> sides = sides(field);
        List<Integer> plain = sides.get(2);
        boolean required = field == Field.NODE || field == Field.PORT;
        if (!sides.get(0).isEmpty() || !sides.get(1).isEmpty()) {
            List<Integer> own = sides.get(end);
            if (own.size() > 1 || (required && own.isEmpty())) {
                throw twice(field);
            }
            return own.isEmpty() ? -1 : own.get(0);
        }
        if (plain.size() > 2) {
            throw twice(field);
        }
        if (plain.size() == 1 && (field == Field.RACK || field == Field.UNIT)) {
            return end == (plain.get(0) < column(Field.NODE, 0) ? 0 : 1) && plain.get(0) < column(Field.NODE, 1)
                    ? plain.get(0)
                    : -1;
        }
        return plain.size() == 2 ? plain.get(end) : -1;
    }

    private int count(Field field) {
        return sides(field).stream().mapToInt(List::size).sum();
    }

    private List<List<Integer>> sides(Field field) {
        return columns.computeIfAbsent(field, any -> List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    }

    private IllegalArgumentException twice(Field field) {
        String numbers = sides(field).stream()
                .flatMap(List::stream)
                .sorted()
                .map(column -> Integer.toString(column + 1))
                .collect(Collectors.joining(", "));
        return new IllegalArgumentException("it is not clear which of the columns " + numbers + " holds the "
                + field.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " of what: rename one");
    }
}
