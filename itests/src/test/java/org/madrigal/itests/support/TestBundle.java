package org.madrigal.itests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.Constants;

/** Makes a bundle of a test's activator, so that it can run inside the distribution. */
public final class TestBundle {
    private TestBundle() {}

    /** The bundle has the class's name, holds it and its nested classes, and imports whatever they use. */
    public static Path of(Class<? extends BundleActivator> activator) throws IOException {
        var manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, activator.getName());
        headers.putValue(Constants.BUNDLE_ACTIVATOR, activator.getName());
        headers.putValue(Constants.DYNAMICIMPORT_PACKAGE, "*");
        Path jar = Folders.scratch("bundle").resolve(activator.getSimpleName() + ".jar");
        try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (Class<?> member : activator.getNestMembers()) {
                String name = member.getName().replace('.', '/') + ".class";
                out.putNextEntry(new JarEntry(name));
                try (var bytes = member.getResourceAsStream("/" + name)) {
                    bytes.transferTo(out);
                }
            }
        }
        return jar;
    }
}
