package org.madrigal.settings.internal;

import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.madrigal.api.internal.setting.CheckedBy;
import org.madrigal.settings.internal.check.Description;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.service.metatype.MetaTypeService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The metatype descriptions of the installed bundles. Any thread may ask. */
final class Descriptions {
    private static final Logger LOG = LoggerFactory.getLogger(Descriptions.class);

    /** Karaf's own descriptions leave out keys that its own files have. */
    private static final Pattern CONTAINER = Pattern.compile("org\\.(apache\\.(karaf|felix|aries)|ops4j)\\..*");

    private final BundleContext context;
    private final Map<BundleRevision, Map<String, Description>> known = new ConcurrentHashMap<>();

    Descriptions(BundleContext context) {
        this.context = context;
    }

    /** By PID. Of two bundles that describe the same, the one installed later counts. */
    Map<String, Description> all() {
        Map<String, Description> all = new HashMap<>();
        for (Bundle bundle : context.getBundles()) {
            all.putAll(of(bundle));
        }
        Set<BundleRevision> revisions = known.keySet();
        revisions.removeIf(revision -> !revision.equals(revision.getBundle().adapt(BundleRevision.class)));
        return all;
    }

    Map<String, Description> of(Bundle bundle) {
        BundleRevision revision = bundle.adapt(BundleRevision.class);
        if (revision == null
                || CONTAINER.matcher(String.valueOf(bundle.getSymbolicName())).matches()) {
            return Map.of();
        }
        return known.computeIfAbsent(revision, key -> read(bundle));
    }

    /** Not by findEntries, which would resolve the bundle. */
    private static Map<String, Description> read(Bundle bundle) {
        Map<String, Description> descriptions = new HashMap<>();
        try {
            Enumeration<String> paths = bundle.getEntryPaths(MetaTypeService.METATYPE_DOCUMENTS_LOCATION);
            for (String path : Collections.list(paths == null ? Collections.<String>emptyEnumeration() : paths)) {
                if (path.endsWith(".xml")) {
                    descriptions.putAll(Description.read(bundle.getEntry(path), name -> type(bundle, name)));
                }
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("The settings of {} are not checked, since its metatype description cannot be read", bundle, e);
        }
        return descriptions;
    }

    /** Loading a class can start a lazy bundle, so only those that use our annotations are asked for one. */
    private static Optional<Class<?>> type(Bundle bundle, String name) {
        String imports = String.valueOf(bundle.getHeaders("").get(Constants.IMPORT_PACKAGE));
        // Felix's Bundle.loadClass throws if an update takes the wiring away under it.
        BundleWiring wiring =
                imports.contains(CheckedBy.class.getPackageName()) ? bundle.adapt(BundleWiring.class) : null;
        ClassLoader classes = wiring == null ? null : wiring.getClassLoader();
        if (classes == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(classes.loadClass(name));
        } catch (ClassNotFoundException writtenByHand) {
            return Optional.empty();
        }
    }
}
