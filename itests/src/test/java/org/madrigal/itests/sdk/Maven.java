package org.madrigal.itests.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/**
 * The Maven that runs this build, with its settings, as it would be after {@code mvn install}.
 *
 * <p>Its local repository has an org/madrigal of its own, and links to the user's for every other group. So nothing
 * is downloaded twice, and nothing of ours is left with the user. Naming the user's repository as a remote one would
 * not do: a mirror of {@code *} takes the place of that too.
 */
public final class Maven implements AutoCloseable {
    private static final String VERSION = System.getProperty("madrigal.version");
    private static final Path USERS_REPOSITORY = Path.of(System.getProperty("build.repository"));

    private final Path repository;
    private final List<Path> links = new ArrayList<>();

    Maven(Path repository) throws IOException {
        this.repository = repository;
        linkAllBut("org", USERS_REPOSITORY, repository);
        linkAllBut("madrigal", USERS_REPOSITORY.resolve("org"), repository.resolve("org"));

        install("madrigal-parent", Folders.CHECKOUT.resolve("pom.xml"), ".pom");
        install("madrigal-bundles", Folders.CHECKOUT.resolve("bundles/pom.xml"), ".pom");
        install("madrigal-bom", Folders.CHECKOUT.resolve("bundles/sdk/bom/pom.xml"), ".pom");
        String ending = "-" + VERSION + ".jar";
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path jar = Path.of(entry);
            if (jar.startsWith(Folders.CHECKOUT.resolve("bundles")) && entry.endsWith(ending)) {
                String artifact = jar.getFileName().toString().replace(ending, "");
                install(artifact, jar, ".jar");
                install(artifact, jar.getParent().resolveSibling("pom.xml"), ".pom");
            }
        }
    }

    Path repository() {
        return repository;
    }

    /** The output of a build that must succeed. */
    String run(Path folder, String... arguments) {
        return run(repository, folder, arguments);
    }

    /** For a build that installs nothing, and needs nothing of this one. */
    public static void runOnUsersRepository(Path folder, String... arguments) {
        run(USERS_REPOSITORY, folder, arguments);
    }

    private static String run(Path repository, Path folder, String... arguments) {
        ProcessBuilder call =
                new ProcessBuilder(System.getProperty("build.maven") + "/bin/mvn").directory(folder.toFile());
        call.command().addAll(List.of("--batch-mode", "--no-transfer-progress", "-Dmaven.repo.local=" + repository));
        addSettings(call, "--settings", "build.settings");
        addSettings(call, "--global-settings", "build.globalSettings");
        if (System.getProperty("build.mode").equals("offline=true")) {
            call.command().add("--offline");
        }
        call.command().addAll(List.of(arguments));
        call.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // Else it would find the checkout's .mvn/ above it.
        call.environment().put("MAVEN_BASEDIR", folder.toString());
        call.environment().merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (users, ours) -> users + " " + ours);

        Outcome build = Child.run(call);
        assertThat(build.status()).as("%s%s", build.out(), build.err()).isZero();
        return build.out();
    }

    /** Leaves no link for a careless cleaner to follow. */
    @Override
    public void close() throws IOException {
        for (Path link : links) {
            Files.delete(link);
        }
    }

    private static void addSettings(ProcessBuilder call, String option, String property) {
        String file = System.getProperty(property, "");
        if (Files.isRegularFile(Path.of(file))) {
            call.command().addAll(List.of(option, file));
        }
    }

    private void linkAllBut(String name, Path theirs, Path ours) throws IOException {
        Files.createDirectories(ours);
        try (Stream<Path> entries = Files.list(theirs)) {
            for (Path entry : entries.filter(path -> !path.endsWith(name)).toList()) {
                links.add(Files.createSymbolicLink(ours.resolve(entry.getFileName()), entry));
            }
        }
    }

    private void install(String artifact, Path file, String extension) throws IOException {
        Path folder = Files.createDirectories(repository.resolve("org/madrigal/" + artifact + "/" + VERSION));
        Files.copy(file, folder.resolve(artifact + "-" + VERSION + extension));
    }
}
