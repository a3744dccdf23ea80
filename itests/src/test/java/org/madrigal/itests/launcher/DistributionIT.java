package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

class DistributionIT {
    private static final String FRAGMENT = ".*(madrigal.native|features.extension).*";
    private static final String VERSION = System.getProperty("madrigal.version");

    @Test
    void everyBundleStartsAndTheLogHasNoErrors() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome().startWithHttp()) {
            assertThat(madrigal.output("bundle:list -t 0 -s --no-format").lines())
                    .filteredOn(line -> !line.startsWith("START LEVEL") && !line.matches(FRAGMENT))
                    .anyMatch(line -> line.contains("org.madrigal.core"))
                    .allMatch(line -> line.contains("Active"));
            assertThat(madrigal.log()).doesNotContain("| ERROR |", "| WARN  |");
            assertThat(Sockets.listening(madrigal.process()))
                    .singleElement()
                    .asString()
                    .endsWith(":" + madrigal.url("/").getPort());
            // An upgrade keeps whatever differs from its default, so Karaf itself must change nothing.
            assertThat(madrigal.home().resolve("data/defaults").toFile().listFiles(File::isFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(madrigal.home().resolve("etc/" + file.getName()))
                            .hasSameBinaryContentAs(file.toPath()));
        }
    }

    @Test
    void startWaitsForTheBundlesInDeployAndNamesOneThatCannotStart() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome()) {
            Path deploy = Files.createDirectories(madrigal.home().resolve("deploy"));
            writeBundle(deploy.resolve("good.jar"), "org.madrigal.api");
            writeBundle(deploy.resolve("bad.jar"), "no.such.api");

            assertThat(madrigal.run("start").err()).hasLineCount(1).contains("warning", "bad.jar");
            assertThat(madrigal.output("bundle:status good.jar")).contains("Active");
        }
    }

    @Test
    void nativeCallsWorkInTheContainer() {
        Madrigal madrigal = Madrigal.shared();
        String jnr = "($.context getBundle "
                + madrigal.output("bundle:id org.madrigal.driver.jnr").strip() + ")";

        String pageSize = madrigal.output("((" + jnr + " loadClass com.kenai.jffi.PageManager) getInstance) pageSize");

        assertThat(pageSize.strip()).isIn("4096", "16384", "65536");
    }

    @Test
    void anOrdinaryUserRunsTheArchiveFromAPathWithSpacesAndUpgradesIt(@TempDir Path folder) throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Madrigal beside = Madrigal.shared();
        Path first = Archive.unpack(folder.resolve("first release"));
        Path second = Archive.unpack(folder.resolve("second release"));
        rebuild(second);

        try (Madrigal madrigal = new Madrigal(asOrdinaryUser(first), folder).start()) {
            madrigal.output("config:property-set -p org.madrigal.monitor flaps 47");
            assertThat(beside.output("config:list '(flaps=47)'")).isEmpty();
        }
        Files.move(first, folder.resolve("gone"));

        try (Madrigal madrigal = new Madrigal(asOrdinaryUser(second), folder)) {
            assertThat(madrigal.run("start").err()).isEmpty();
            assertThat(madrigal.output("config:property-get -p org.madrigal.monitor flaps"))
                    .contains("47");
            assertThat(madrigal.output("bundle:classes -a org.madrigal.wire")).contains("rebuilt.txt");
        }
    }

    @Test
    void theArchiveKeepsEveryProgramExecutable(@TempDir Path folder) throws IOException {
        Path assembly = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly");
        Archive.unpack(folder);

        try (Stream<Path> programs =
                Files.find(assembly, Integer.MAX_VALUE, (file, is) -> is.isRegularFile() && Files.isExecutable(file))) {
            assertThat(programs.map(assembly::relativize))
                    .contains(Path.of("bin/madrigal"), Path.of("lib/gateway/build"))
                    .allSatisfy(name -> assertThat(folder.resolve(name)).isExecutable());
        }
    }

    @Test
    void anUnsupportedJdkGetsOneLine(@TempDir Path jdk) throws IOException {
        Path java = Files.createDirectories(jdk.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk full version \"25.0.3+9-LTS\"' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

        try (Madrigal madrigal = Madrigal.inNewHome()) {
            ProcessBuilder call = madrigal.command("start");
            call.environment().put("JAVA_HOME", jdk.toString());

            assertThat(Child.run(call).failureLine()).contains("17 to 21", "25.0.3");
        }
    }

    @Test
    void aHomeOfAnotherLayoutIsLeftAlone() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome()) {
            Path layout =
                    Files.writeString(Files.createDirectories(madrigal.home()).resolve("layout"), "2\n");

            assertThat(madrigal.run("start").failureLine()).contains(layout.toString());
            assertThat(madrigal.home().toFile().list()).containsExactly("layout");
        }
    }

    private static void writeBundle(Path jar, String imports) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Bundle-ManifestVersion", "2");
        manifest.getMainAttributes()
                .putValue("Bundle-SymbolicName", jar.getFileName().toString());
        manifest.getMainAttributes().putValue("Import-Package", imports);
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    /** Changes a bundle and keeps its version, as a rebuild does. */
    private static void rebuild(Path distribution) throws IOException {
        String jar = "system/org/madrigal/org.madrigal.wire/%1$s/org.madrigal.wire-%1$s.jar".formatted(VERSION);
        try (FileSystem bundle = FileSystems.newFileSystem(distribution.resolve(jar))) {
            Files.writeString(bundle.getPath("rebuilt.txt"), "rebuilt");
        }
        Files.writeString(distribution.resolve("lib/build-id"), "rebuilt\n");
    }

    private static List<String> asOrdinaryUser(Path distribution) {
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        command.add(distribution.resolve("bin/madrigal").toString());
        return command;
    }
}
