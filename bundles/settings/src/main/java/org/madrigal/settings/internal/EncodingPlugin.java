package org.madrigal.settings.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Dictionary;
import org.jspecify.annotations.Nullable;
import org.madrigal.settings.internal.check.Origin;
import org.madrigal.settings.internal.file.SettingsFile;
import org.madrigal.settings.internal.file.UnreadableException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationPlugin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Saves a file as plain UTF-8 before a {@code config:} command opens it. Karaf would take a byte order mark for a part
 * of the first key, and would damage a file in UTF-16. It asks Config Admin for the file's name before it opens it.
 */
final class EncodingPlugin implements ConfigurationPlugin {
    private static final Logger LOG = LoggerFactory.getLogger(EncodingPlugin.class);

    @Override
    public void modifyConfiguration(@Nullable ServiceReference<?> reader, Dictionary<String, Object> properties) {
        if (reader == null && ConfigCommands.isCaller()) {
            Origin.fileOf(FrameworkUtil.asMap(properties)).ifPresent(EncodingPlugin::removeMark);
        }
    }

    private static void removeMark(Path file) {
        try {
            SettingsFile.removeByteOrderMark(file);
        } catch (IOException | UnreadableException e) {
            LOG.warn("{} could not be prepared for a config: command: {}", file, e.getMessage());
        }
    }
}
