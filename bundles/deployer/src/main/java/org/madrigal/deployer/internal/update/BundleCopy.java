package org.madrigal.deployer.internal.update;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.osgi.framework.Bundle;

/** Makes a jar of an installed bundle's entries. The file that it came from may be gone, or hold the new version. */
final class BundleCopy {
    private static final int MAX_MIB = 64;

    private final Bundle bundle;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    private BundleCopy(Bundle bundle) {
        this.bundle = bundle;
    }

    static byte[] of(Bundle bundle) throws IOException {
        var copy = new BundleCopy(bundle);
        try (var jar = new ZipOutputStream(copy.bytes)) {
            jar.setLevel(Deflater.BEST_SPEED);
            copy.addFolder("/", jar);
        }
        return copy.bytes.toByteArray();
    }

    private void addFolder(String folder, ZipOutputStream jar) throws IOException {
        Enumeration<String> entries = bundle.getEntryPaths(folder);
        for (String path : entries == null ? List.<String>of() : Collections.list(entries)) {
            jar.putNextEntry(new ZipEntry(path));
            if (path.endsWith("/")) {
                addFolder(path, jar);
            } else {
                try (InputStream in = bundle.getEntry(path).openStream()) {
                    in.transferTo(jar);
                }
            }
            if (bytes.size() > MAX_MIB << 20) {
                throw new IOException("it is larger than " + MAX_MIB + " MiB");
            }
        }
    }
}
