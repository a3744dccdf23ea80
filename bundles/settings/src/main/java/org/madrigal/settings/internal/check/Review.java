package org.madrigal.settings.internal.check;

import static java.util.stream.Collectors.joining;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.BAD_SETTING;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.UNKNOWN_SETTING;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A configuration compared with its description: what is wrong with it, and what its component is to be given. */
public final class Review {
    /** A description with this key deals with bad values itself. It gets their messages here, or an empty text. */
    static final String PROBLEM = ".problem";

    /** Declarative Services runs a component only while a condition matches this filter. */
    static final String CONDITION = "osgi.ds.satisfying.condition.target";

    private static final String NEVER = "(osgi.condition.id=madrigal.settings.are.mended)";

    /** Properties that are meant for the container or a whiteboard, and so are in no description. */
    private static final Pattern FOR_OTHERS = Pattern.compile(
            "(service|component|osgi|felix|org\\.apache\\.karaf|madrigal)\\..*|.*\\.(target|cardinality\\.minimum)");

    /** A line that looks otherwise could be a secret that lost its key. */
    private static final Pattern QUOTABLE_KEY = Pattern.compile("[\\p{L}._-]{1,60}\\d{0,2}");

    /** UTF-8's byte order mark as Karaf reads it, in its config: commands and in a Karaf that loads etc/ itself. */
    private static final String MISREAD_MARK = "\u00EF\u00BB\u00BF";

    private final Map<String, Setting> settings;
    private final Origin origin;
    private final Map<String, Object> result = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Fault> faults = new ArrayList<>();
    private boolean mustNotRun;

    public Review(Description description, Map<String, ?> properties) {
        settings = description.settings();
        boolean handlesProblems = settings.remove(PROBLEM) != null;
        origin = new Origin(properties);

        Map<String, Object> given = withoutMark(properties);
        Object unreadable = given.remove(Origin.UNREADABLE);
        if (given.keySet().removeIf(key -> key.indexOf('\0') >= 0)) {
            unreadable = "Karaf cannot read UTF-16; save it as UTF-8";
        }
        if (unreadable != null) {
            faults.add(origin.fault(unreadable.toString()));
            mustNotRun = settings.values().stream().anyMatch(Setting::isEssential);
        }
        given.forEach((key, value) -> Optional.ofNullable(settings.get(key))
                .ifPresentOrElse(setting -> known(setting, value), () -> unknown(key, value)));
        faults.sort(Comparator.comparingInt(Fault::line));

        if (handlesProblems) {
            result.put(PROBLEM, badValues());
        } else if (mustNotRun) {
            result.put(CONDITION, NEVER);
        }
    }

    /** In the order of the file. */
    public List<Fault> faults() {
        return List.copyOf(faults);
    }

    /** Each good value is in its plain form, and each bad one is left out. */
    public Map<String, Object> properties() {
        return Map.copyOf(result);
    }

    private void known(Setting setting, Object value) {
        Optional<Object> read = setting.read(value);
        if (read.isPresent()) {
            result.put(setting.key(), read.get());
        } else {
            faults.add(origin.fault(BAD_SETTING, setting.key(), setting.complaint(value)));
            mustNotRun |= setting.isEssential();
        }
    }

    private void unknown(String key, Object value) {
        if (FOR_OTHERS.matcher(key).matches() || origin.isVariable(key)) {
            result.put(key, value);
            return;
        }
        Optional<Setting> meant = settings.values().stream()
                .filter(setting -> setting.isMeantBy(key, value))
                .findFirst();
        if (meant.isPresent()) {
            mustNotRun = true;
        } else {
            // A component may read more than it describes.
            result.put(key, value);
        }
        faults.add(origin.fault(meant.isPresent() ? BAD_SETTING : UNKNOWN_SETTING, key, complaint(key, value)));
    }

    private String complaint(String unknownKey, Object value) {
        Optional<String> nearest = Spelling.nearest(unknownKey, settings.keySet());
        boolean isKey = !value.toString().isBlank()
                || nearest.filter(key -> Spelling.isClose(unknownKey, key)).isPresent();
        if (!isKey || !QUOTABLE_KEY.matcher(unknownKey).matches()) {
            return "this is not KEY = VALUE with a known key";
        }
        return "unknown key " + unknownKey
                + nearest.map(key -> "; the nearest known one is " + key).orElse("");
    }

    private String badValues() {
        return faults.stream()
                .filter(fault -> fault.kind() == BAD_SETTING)
                .map(Fault::toString)
                .collect(joining("; "));
    }

    private static Map<String, Object> withoutMark(Map<String, ?> properties) {
        Map<String, Object> cleaned = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        properties.forEach((key, value) -> {
            if (!key.startsWith(MISREAD_MARK)) {
                cleaned.put(key, value);
            } else if (!key.matches(MISREAD_MARK + "([#!].*)?")) {
                cleaned.putIfAbsent(key.substring(MISREAD_MARK.length()), value);
            }
        });
        return cleaned;
    }
}
