package org.madrigal.settings.internal.check;

import static org.madrigal.api.internal.problem.InstanceProblem.Kind.UNKNOWN_SETTING;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.settings.internal.file.FileName;

/** Finds files that were meant as settings, but that nothing reads under their name. */
public final class FileNames {
    /** Not .new, .old, .bak and the like, which are copies that nobody expects to count. */
    private static final Pattern MEANT_AS_SETTINGS =
            Pattern.compile("(?i)(.+?)(\\.cfg\\.txt|\\.cfg\\.cfg|\\.(cfg|cgf|cnf|conf|ini|properties|txt|ya?ml))");

    /** Any component can be configured under the name of its class. */
    private static final Pattern CLASS_NAME = Pattern.compile(".*\\.\\p{Upper}\\w*");

    /** It would pass for a short name of org.madrigal.keys.cfg. */
    private static final String KARAFS_SSH_KEYS = "keys.properties";

    private FileNames() {}

    public static Optional<Fault> check(Path file, Set<String> describedPids) {
        Matcher parts = MEANT_AS_SETTINGS.matcher(String.valueOf(file.getFileName()));
        if (!parts.matches() || parts.group().equals(KARAFS_SSH_KEYS)) {
            return Optional.empty();
        }
        FileName name = FileName.parse(parts.group(1));
        boolean loaded = parts.group(2).equals(FileName.EXTENSION);
        if (loaded && describedPids.contains(name.pid())) {
            return Optional.empty();
        }
        return Spelling.nearest(name.pid(), describedPids)
                .filter(pid -> looksLike(name.pid(), pid))
                .map(pid ->
                        pid + name.instance().map(instance -> "-" + instance).orElse("") + FileName.EXTENSION)
                .filter(meant -> loaded || !Files.exists(file.resolveSibling(meant)))
                .map(meant ->
                        Fault.in(file, UNKNOWN_SETTING, "nothing reads this file; the nearest known name is " + meant));
    }

    private static boolean looksLike(String typed, String pid) {
        return Spelling.isClose(typed, pid)
                || pid.endsWith("." + typed)
                || (typed.startsWith("org.madrigal.")
                        && !CLASS_NAME.matcher(typed).matches());
    }
}
