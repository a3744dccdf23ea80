package org.madrigal.settings.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.framework.Constants;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.SynchronousConfigurationListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the file of a configuration that {@code config:delete} deletes. Karaf leaves that to FileInstall, which does
 * it whoever deleted the configuration, even if an editor has just written the file anew.
 */
final class FileRemover implements SynchronousConfigurationListener {
    private static final Logger LOG = LoggerFactory.getLogger(FileRemover.class);

    private final Configurations configurations;

    /** By PID, since a configuration that is deleted no longer names its file. */
    private final Map<String, Path> files = new ConcurrentHashMap<>();

    FileRemover(Configurations configurations) {
        this.configurations = configurations;
    }

    void noteFiles() throws IOException {
        configurations
                .byFile()
                .forEach((file, entry) ->
                        files.put(String.valueOf(entry.properties().get(Constants.SERVICE_PID)), file));
    }

    @Override
    public void configurationEvent(ConfigurationEvent event) {
        try {
            if (event.getType() == ConfigurationEvent.CM_UPDATED) {
                noteFiles();
            } else if (event.getType() == ConfigurationEvent.CM_DELETED) {
                Path file = files.remove(event.getPid());
                if (file != null && ConfigCommands.isCaller()) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            LOG.error("The file of {} did not follow its configuration", event.getPid(), e);
        }
    }
}
