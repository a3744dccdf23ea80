package org.madrigal.deployer.internal.framework;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.madrigal.deployer.internal.framework.Refusal.Fault;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;

/** A jar that is whole, and is a bundle. */
public record BundleJar(Path file, String symbolicName, Version version) {
    public static final int MAX_MIB = 256;

    /** Call it before the jar is read or copied. */
    public static void checkSize(Path file) throws Refusal, IOException {
        if (Files.size(file) > (long) MAX_MIB << 20) {
            throw new Refusal(Fault.JAR, "it is larger than " + MAX_MIB + " MiB");
        }
    }

    /** Checks every entry: the framework would find a damaged class only when a request first needs it. */
    public static BundleJar read(Path file) throws Refusal {
        try (var jar = new JarFile(file.toFile(), false)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                checkCrc(jar, entry);
            }
            Attributes headers = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new)
                    .getMainAttributes();
            String name = headers.getValue(Constants.BUNDLE_SYMBOLICNAME);
            if (name == null) {
                throw new Refusal(Fault.JAR, "it is no OSGi bundle: its manifest has no Bundle-SymbolicName");
            }
            Version version = Version.parseVersion(headers.getValue(Constants.BUNDLE_VERSION));
            return new BundleJar(file, name.split(";", 2)[0].strip(), version);
        } catch (ZipException | EOFException e) {
            throw new Refusal(
                    Fault.JAR, "it is not a whole jar, as after a copy that was cut short: " + e.getMessage());
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal(Fault.JAR, "its manifest cannot be read: " + Causes.describe(e));
        }
    }

    private static void checkCrc(JarFile jar, JarEntry entry) throws IOException {
        try (var in = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
            in.transferTo(OutputStream.nullOutputStream());
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(entry.getName() + " has a wrong checksum");
            }
        }
    }
}
