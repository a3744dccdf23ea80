package org.madrigal.itests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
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
        String name = activator.getName();
        return of(activator, Map.of(Constants.BUNDLE_SYMBOLICNAME, name, Constants.BUNDLE_ACTIVATOR, name), Map.of());
    }

    /** A bundle of a class and its nested classes, with these headers and further files. */
    public static Path of(Class<?> code, Map<String, String> headers, Map<String, byte[]> files) throws IOException {
        var manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        main.putValue(Constants.DYNAMICIMPORT_PACKAGE, "*");
        headers.forEach(main::putValue);
        Path jar = Folders.scratch("bundle").resolve(code.getSimpleName() + ".jar");
        try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (var file : files.entrySet()) {
                out.putNextEntry(new JarEntry(file.getKey()));
                out.write(file.getValue());
            }
            for (Class<?> member : code.getNestMembers()) {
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
