package org.madrigal.monitor.internal.plan;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.topology.internal.names.NodeNames;

/** Takes apart the names of plans and of nodes, so that two spellings of one name are equal. */
final class PlanNames {
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    /** A managed switch, and a chip of a director with its leaf or spine board. */
    private static final Pattern MANAGED = Pattern.compile("(?i)mf\\d+;([^:]+):[^/]*(?:/([ls])0*(\\d+)/u0*(\\d+))?.*");

    private static final Pattern NUMBERED_ADAPTER = Pattern.compile("(?:hca-|mlx\\d_)(\\d{1,3})");
    private static final Pattern FACTORY_SWITCH = Pattern.compile(".*(switch|quantum|infiniscale).*");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private PlanNames() {}

    /** Such as {@code gpu07 mlx5_0}, {@code leaf4} or {@code director/l2/u1}. */
    static String key(String name) {
        String plain = BLANKS.matcher(name.strip()).replaceAll(" ").toLowerCase(Locale.ROOT);
        Matcher managed = MANAGED.matcher(plain);
        if (!managed.matches()) {
            return plain;
        }
        return managed.group(1)
                + (managed.group(2) == null ? "" : "/" + managed.group(2) + managed.group(3) + "/u" + managed.group(4));
    }

    /** A managed switch as its label in the rack has it, and any other name as it is. */
    static String shown(String name) {
        Matcher managed = MANAGED.matcher(name);
        return managed.matches() && managed.group(2) == null ? managed.group(1) : name.strip();
    }

    static String host(String key) {
        int blank = key.indexOf(' ');
        return blank < 0 ? key : key.substring(0, blank);
    }

    static String adapter(String key) {
        return key.substring(host(key).length()).strip();
    }

    /** 1 for {@code mlx5_0} and for {@code HCA-1}, which are two tools' names for a host's first adapter. 0 if it has no such name. */
    static int ordinal(String key) {
        String adapter = adapter(key);
        Matcher numbered = NUMBERED_ADAPTER.matcher(adapter);
        return numbered.matches() ? Integer.parseInt(numbered.group(1)) + (adapter.startsWith("mlx") ? 1 : 0) : 0;
    }

    /** Whether two names are plainly those of different adapters of one host, as opposed to two names for one. */
    static boolean areSiblings(String one, String other) {
        if (!host(one).equals(host(other)) || one.equals(other)) {
            return false;
        }
        if (ordinal(one) > 0 && ordinal(other) > 0) {
            return ordinal(one) != ordinal(other);
        }
        return DIGITS.matcher(one).replaceAll("").equals(DIGITS.matcher(other).replaceAll(""));
    }

    static boolean isUnnamed(String key) {
        return key.isEmpty() || NodeNames.isUnnamed(key);
    }

    static boolean isUnnamedAdapter(String key) {
        return isUnnamed(key) && !FACTORY_SWITCH.matcher(key).matches();
    }
}
