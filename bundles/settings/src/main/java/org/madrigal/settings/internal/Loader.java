package org.madrigal.settings.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.felix.utils.properties.InterpolationHelper.BundleContextSubstitutionCallback;
import org.madrigal.settings.internal.check.Description;
import org.madrigal.settings.internal.check.Origin;
import org.madrigal.settings.internal.file.FileName;
import org.madrigal.settings.internal.file.FolderScanner;
import org.madrigal.settings.internal.file.SettingsFile;
import org.madrigal.settings.internal.file.UnreadableException;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the files of etc/ into Config Admin. Unlike Felix FileInstall, it never writes to one. */
final class Loader implements FolderScanner.Target {
    private static final Logger LOG = LoggerFactory.getLogger(Loader.class);

    /** The names of the files that count in this run, which the launcher gives. */
    private static final String OF_THIS_RUN = "madrigal.etc.filter";

    private static final String OF_FILEINSTALL = "felix.fileinstall.filter";

    /** What Config Admin and Karaf add to a file's own keys. */
    private static final String BOOKKEEPING = "service\\..*|felix\\..*";

    private final BundleContext context;
    private final Configurations configurations;
    private final Descriptions descriptions;

    Loader(BundleContext context, Configurations configurations, Descriptions descriptions) {
        this.context = context;
        this.configurations = configurations;
        this.descriptions = descriptions;
    }

    /** The .cfg files that FileInstall has been told to leave. In a stock Karaf there are none. */
    Predicate<Path> files(Path etc) {
        String ofThisRun = context.getProperty(OF_THIS_RUN);
        String ofFileInstall = context.getProperty(OF_FILEINSTALL);
        return file -> {
            String name = String.valueOf(file.getFileName());
            return ofThisRun != null
                    && ofFileInstall != null
                    && etc.equals(file.getParent())
                    && name.endsWith(FileName.EXTENSION)
                    && !name.startsWith(".")
                    && name.matches(ofThisRun)
                    && !name.matches(ofFileInstall);
        };
    }

    @Override
    public Set<Path> loaded() throws IOException {
        return configurations.byFile().keySet();
    }

    @Override
    public void load(Path file, SettingsFile content) throws IOException, UnreadableException {
        if (update(file, content.values(new BundleContextSubstitutionCallback(context)))) {
            LOG.info("Read {}", file);
        }
    }

    @Override
    public void refuse(Path file, String reason) throws IOException {
        Map<String, Object> properties = new HashMap<>(inForce(file));
        properties.put(Origin.UNREADABLE, reason);
        update(file, properties);
    }

    @Override
    public void unload(Path file) throws IOException {
        Configurations.Entry entry = configurations.byFile().get(file);
        if (entry != null) {
            LOG.info("{} is gone, and so are its settings", file);
            entry.configuration().delete();
        }
    }

    /** Karaf's own files say who may log in, from where, and what each role may do. */
    @Override
    public boolean isGuarding(Path file) throws IOException {
        String pid = FileName.of(file).pid();
        Description description = descriptions.all().get(pid);
        boolean guard = description == null ? pid.startsWith("org.apache.karaf.") : description.guardsAccess();
        return guard && !inForce(file).keySet().stream().allMatch(key -> key.matches(BOOKKEEPING));
    }

    private Map<String, Object> inForce(Path file) throws IOException {
        Configurations.Entry entry = configurations.byFile().get(file);
        return entry == null ? Map.of() : entry.properties();
    }

    private boolean update(Path file, Map<String, Object> properties) throws IOException {
        properties.put(Origin.FILE, file.toFile().toURI().toString());
        return configurations.findOrCreate(file).updateIfDifferent(FrameworkUtil.asDictionary(properties));
    }
}
