package org.madrigal.settings.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.settings.internal.check.Origin;
import org.madrigal.settings.internal.file.FileName;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** Config Admin, as far as this bundle needs it. */
final class Configurations {
    private static final String ANY_BUNDLE = "?";

    private final Supplier<@Nullable ConfigurationAdmin> service;

    /** A configuration, and its properties as they were when it was listed. */
    record Entry(Configuration configuration, Map<String, Object> properties) {}

    Configurations(Supplier<@Nullable ConfigurationAdmin> service) {
        this.service = service;
    }

    /** With the secrets and variables filled in that other plugins would give the reader. */
    List<Entry> asReadBy(ServiceReference<?> reader) throws IOException {
        return list(configuration -> configuration.getProcessedProperties(reader));
    }

    Map<Path, Entry> byFile() throws IOException {
        Map<Path, Entry> entries = new HashMap<>();
        for (Entry entry : list(Configuration::getProperties)) {
            Origin.fileOf(entry.properties()).ifPresent(file -> entries.put(file, entry));
        }
        return entries;
    }

    /** One that config:edit made for a factory has a PID that the name of its file does not give. */
    Configuration findOrCreate(Path file) throws IOException {
        Entry existing = byFile().get(file);
        if (existing != null) {
            return existing.configuration();
        }
        FileName name = FileName.of(file);
        Optional<String> instance = name.instance();
        return instance.isPresent()
                ? admin().getFactoryConfiguration(name.pid(), instance.get(), ANY_BUNDLE)
                : admin().getConfiguration(name.pid(), ANY_BUNDLE);
    }

    private List<Entry> list(Function<Configuration, @Nullable Dictionary<String, Object>> read) throws IOException {
        Configuration[] all;
        try {
            all = admin().listConfigurations(null);
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("There is no filter", e);
        }
        List<Entry> entries = new ArrayList<>();
        for (Configuration configuration : all == null ? new Configuration[0] : all) {
            propertiesOf(configuration, read)
                    .ifPresent(properties -> entries.add(new Entry(configuration, properties)));
        }
        return entries;
    }

    private static Optional<Map<String, Object>> propertiesOf(
            Configuration configuration, Function<Configuration, @Nullable Dictionary<String, Object>> read) {
        try {
            return Optional.ofNullable(read.apply(configuration)).map(FrameworkUtil::asMap);
        } catch (IllegalStateException deletedMeanwhile) {
            return Optional.empty();
        }
    }

    private ConfigurationAdmin admin() throws IOException {
        return Optional.ofNullable(service.get()).orElseThrow(() -> new IOException("Config Admin is not running"));
    }
}
