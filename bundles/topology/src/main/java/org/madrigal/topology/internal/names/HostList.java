package org.madrigal.topology.internal.names;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Slurm's lists of hosts, such as {@code gpu[001-064,070],rack[1-2]n[1-4]}. */
public final class HostList {
    /** More than a subnet has LIDs. */
    static final int MOST_HOSTS = 65_536;

    private static final int LONGEST_NAME = 255;
    private static final Pattern PART = Pattern.compile("\\G(?:([^\\[\\],\\s]+)|\\[([^\\[\\]]*)]|([,\\s]+|$))");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private HostList() {}

    /** Each host once, in the list's order. Throws an {@link IllegalArgumentException} that says what is wrong with it. */
    public static List<String> expand(String list) {
        Set<String> hosts = new LinkedHashSet<>();
        List<String> names = List.of("");
        Matcher part = PART.matcher(list);
        int end = 0;
        for (; part.find(); end = part.end()) {
            if (part.group(3) == null) {
                names = join(names, part.group(1) != null ? List.of(part.group(1)) : numbers(part.group(2)));
            } else {
                hosts.addAll(names);
                requireRoom(hosts.size());
                names = List.of("");
            }
        }
        hosts.remove("");
        if (end < list.length() || hosts.isEmpty()) {
            throw new IllegalArgumentException("'" + list + "' is no host list such as gpu[001-064],login1"
                    + (end < list.length() ? ": its brackets do not pair" : ""));
        }
        return List.copyOf(hosts);
    }

    private static List<String> join(List<String> starts, List<String> ends) {
        requireRoom((long) starts.size() * ends.size());
        if (starts.get(0).length() + ends.get(0).length() > LONGEST_NAME) {
            throw new IllegalArgumentException("a host's name has at most " + LONGEST_NAME + " characters");
        }
        return starts.stream()
                .flatMap(start -> ends.stream().map(start::concat))
                .toList();
    }

    /** The first number of a range gives its width. */
    private static List<String> numbers(String ranges) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text.strip());
            int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
            int last = first >= 0 && range.group(2) != null ? Integer.parseInt(range.group(2)) : first;
            if (first < 0 || last < first) {
                throw new IllegalArgumentException(
                        "'" + text + "' in a host list is no number or rising range such as 001-064");
            }
            requireRoom(numbers.size() + (last - first + 1L));
            IntStream.rangeClosed(first, last)
                    .forEach(number -> numbers.add(
                            String.format(Locale.ROOT, "%0" + range.group(1).length() + "d", number)));
        }
        return numbers;
    }

    private static void requireRoom(long hosts) {
        if (hosts > MOST_HOSTS) {
            throw new IllegalArgumentException("a host list has at most " + MOST_HOSTS + " hosts");
        }
    }
}
