package org.madrigal.settings.internal.file;

import java.nio.file.Path;
import java.util.Optional;

/** What {@code PID.cfg} or {@code PID-INSTANCE.cfg} configures. The second is one of a factory's configurations. */
public record FileName(String pid, Optional<String> instance) {
    public static final String EXTENSION = ".cfg";

    public static FileName of(Path file) {
        return parse(String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", ""));
    }

    /** Reads a name without its extension. */
    public static FileName parse(String name) {
        String[] parts = name.split("(?<=.)[-~]", 2);
        return new FileName(parts[0], parts.length == 2 ? Optional.of(parts[1]) : Optional.empty());
    }

    /** The PID that Config Admin gives the configuration. */
    public String configurationPid() {
        return pid + instance.map(name -> "~" + name).orElse("");
    }
}
