package org.madrigal.deployer.internal.folder;

import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * Where the jars are, and how often to look.
 *
 * @param filter what the operator lets be deployed
 */
public record DeployFolder(Path path, Duration poll, Pattern filter) {
    /** Hidden files are left out: they are what macOS and some copying tools put beside a jar. */
    static final String JAR_NAME = "[^./][^/]*[.](?i:jar)";

    private static final Pattern JAR = Pattern.compile(JAR_NAME);

    boolean takes(String fileName) {
        return JAR.matcher(fileName).matches() && filter.matcher(fileName).matches();
    }
}
