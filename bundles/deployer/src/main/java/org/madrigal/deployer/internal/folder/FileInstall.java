package org.madrigal.deployer.internal.folder;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Dictionary;
import java.util.Objects;
import java.util.regex.Pattern;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** Felix FileInstall's settings for deploy/. The deployer follows them for the jars, and FileInstall keeps all other files. */
public final class FileInstall {
    private static final String OF_DEPLOY = "(felix.fileinstall.filename=*/org.apache.felix.fileinstall-deploy.cfg)";
    private static final String FILTER = "felix.fileinstall.filter";
    private static final String NO_JARS = "(?!" + DeployFolder.JAR_NAME + "$)";
    private static final Duration POLL = Duration.ofSeconds(1);

    private final ConfigurationAdmin admin;
    private final Path usualFolder;

    public FileInstall(ConfigurationAdmin admin, Path usualFolder) {
        this.admin = admin;
        this.usualFolder = usualFolder;
    }

    /** Tells FileInstall to leave the jars, unless its settings do already, as the distribution's own do. */
    public DeployFolder takeOverJars() throws IOException, InvalidSyntaxException {
        Configuration[] found = admin.listConfigurations(OF_DEPLOY);
        if (found == null) {
            return new DeployFolder(usualFolder, POLL, Pattern.compile(".*"));
        }
        Dictionary<String, Object> settings = found[0].getProperties();
        String filter = text(settings, FILTER, ".*");
        if (!filter.startsWith(NO_JARS)) {
            filter = NO_JARS + "(?:" + filter + ")";
            settings.put(FILTER, filter);
            found[0].update(settings);
        }
        String poll = text(settings, "felix.fileinstall.poll", "");
        return new DeployFolder(
                Path.of(text(settings, "felix.fileinstall.dir", usualFolder.toString())),
                poll.matches("[1-9]\\d{0,8}") ? Duration.ofMillis(Long.parseLong(poll)) : POLL,
                Pattern.compile(filter.substring(NO_JARS.length())));
    }

    private static String text(Dictionary<String, Object> settings, String key, String otherwise) {
        String value = Objects.toString(settings.get(key), "").strip();
        return value.isEmpty() ? otherwise : value;
    }
}
