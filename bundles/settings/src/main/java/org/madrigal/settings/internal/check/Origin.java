package org.madrigal.settings.internal.check;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.madrigal.api.internal.problem.InstanceProblem.Kind;
import org.madrigal.settings.internal.file.SettingsFile;
import org.madrigal.settings.internal.file.UnreadableException;
import org.osgi.framework.Constants;

/** Where a configuration was written, for messages. */
public final class Origin {
    /** The property in which Felix and Karaf's commands keep the URI of a configuration's file. */
    public static final String FILE = "felix.fileinstall.filename";

    /** The property that says why the file could not be read. The others are then those from before. */
    public static final String UNREADABLE = ".unreadable";

    private final String source;
    private final Optional<SettingsFile> content;

    Origin(Map<String, ?> properties) {
        Optional<Path> file = fileOf(properties);
        source = file.map(Path::toString).orElse(String.valueOf(properties.get(Constants.SERVICE_PID)));
        content = file.flatMap(Origin::read);
    }

    public static Optional<Path> fileOf(Map<String, ?> properties) {
        try {
            return Optional.ofNullable(properties.get(FILE))
                    .map(Object::toString)
                    .filter(uri -> uri.startsWith("file:"))
                    .map(uri -> Path.of(URI.create(uri)).normalize());
        } catch (IllegalArgumentException notAFile) {
            return Optional.empty();
        }
    }

    Fault fault(Kind kind, String key, String text) {
        return new Fault(kind, source, content.map(file -> file.lineOf(key)).orElse(0), text);
    }

    Fault fault(String text) {
        return new Fault(Kind.BAD_SETTING, source, 0, text);
    }

    boolean isVariable(String key) {
        return content.filter(file -> file.refersTo(key)).isPresent();
    }

    private static Optional<SettingsFile> read(Path file) {
        try {
            return Optional.of(SettingsFile.read(file));
        } catch (UnreadableException reportedByTheLoader) {
            return Optional.empty();
        }
    }
}
