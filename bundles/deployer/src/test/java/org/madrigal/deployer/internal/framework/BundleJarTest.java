package org.madrigal.deployer.internal.framework;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Version;

class BundleJarTest {
    private static final String HEADERS = "Bundle-SymbolicName: org.example; singleton:=true\nBundle-Version: 1.2\n";

    @TempDir
    private Path folder;

    @Test
    void aBundleHasItsNameAndVersion() throws Exception {
        Path file = write(jar(HEADERS));

        assertThat(BundleJar.read(file)).isEqualTo(new BundleJar(file, "org.example", new Version(1, 2, 0)));
    }

    @Test
    void aJarThatIsCutShortAnywhereIsRefused() throws IOException {
        byte[] whole = jar(HEADERS);
        for (int length = 0; length < whole.length; length++) {
            assertRefused(Arrays.copyOf(whole, length), "not a whole jar");
        }
    }

    @Test
    void aDamagedClassIsFoundBeforeItIsNeeded() throws IOException {
        String bytes = new String(jar(HEADERS), ISO_8859_1);

        assertRefused(bytes.replace("byte code", "bite code").getBytes(ISO_8859_1), "Agent.class has a wrong checksum");
    }

    @Test
    void aPlainJarAndABadVersionAreRefused() throws IOException {
        assertRefused(jar("Main-Class: Agent\n"), "no OSGi bundle");
        assertRefused(jar(HEADERS.replace("1.2", "1.0-SNAPSHOT")), "1.0-SNAPSHOT");
    }

    @Test
    void aJarPastTheLimitIsRefusedUnread() throws IOException {
        Path file = folder.resolve("huge.jar");
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength((BundleJar.MAX_MIB << 20) + 1);
        }

        assertThatThrownBy(() -> BundleJar.checkSize(file)).hasMessage("it is larger than 256 MiB");
    }

    private void assertRefused(byte[] jar, String cause) throws IOException {
        Path file = write(jar);
        assertThatThrownBy(() -> BundleJar.read(file))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    private Path write(byte[] jar) throws IOException {
        return Files.write(Files.createTempFile(folder, "agent", ".jar"), jar);
    }

    private static byte[] jar(String headers) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            zip.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
            zip.write(headers.getBytes(ISO_8859_1));
            zip.putNextEntry(new ZipEntry("Agent.class"));
            zip.write("byte code".getBytes(ISO_8859_1));
        }
        return bytes.toByteArray();
    }
}
