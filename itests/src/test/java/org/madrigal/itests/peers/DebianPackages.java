package org.madrigal.itests.peers;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/**
 * Debian packages unpacked under target/debian, with all their dependencies. That includes those that the machine has,
 * since programs such as QEMU and Chromium look for their parts beside themselves. apt runs on lists, a cache and an
 * empty status of its own, so this needs no root and changes nothing on the machine.
 */
public final class DebianPackages {
    private static final Path STORE = Folders.TARGET.resolve("debian");
    private static final String APT_GET = "/usr/bin/apt-get";

    private static final String NEWER_RELEASE = "trixie";
    private static final Map<String, Outcome> LIST_UPDATES = new HashMap<>();

    private final Path root;
    private final String libraryPath;

    private DebianPackages(Path root) throws IOException {
        this.root = root;
        try (Stream<Path> files = Files.walk(root)) {
            libraryPath = files.filter(file -> file.getFileName().toString().matches("lib.*\\.so(\\.\\d+)*"))
                    .map(file -> file.getParent().toString())
                    .distinct()
                    .sorted()
                    .collect(joining(":"));
        }
    }

    /** Fetches the packages unless an earlier run did. Skips the test where they cannot be had. */
    public static DebianPackages fetch(String... names) {
        return fetch(false, names);
    }

    /** The same from Debian 13, whatever the machine runs. Their programs start by {@link #withOwnLoader}. */
    public static DebianPackages fetchNewer(String... names) {
        return fetch(true, names);
    }

    private static synchronized DebianPackages fetch(boolean newer, String... names) {
        Path root = STORE.resolve(names[0]
                + (newer ? "-newer-" : "-whole-")
                + Integer.toHexString(List.of(names).hashCode()));
        try {
            if (!Files.isDirectory(root)) {
                Files.move(unpack(download(newer, names), newer), root);
            }
            return new DebianPackages(root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where a file is that the packages would install, such as {@code usr/include/infiniband/umad.h}. */
    public Path file(String name) {
        return root.resolve(name);
    }

    /** One of the packages' programs, ready to run in a folder with the unpacked libraries. */
    public ProcessBuilder command(Path folder, String program, String... arguments) {
        Path executable = Stream.of("usr/bin", "usr/sbin", "bin", "sbin")
                .map(bin -> root.resolve(bin).resolve(program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No program " + program + " under " + root));
        ProcessBuilder builder = new ProcessBuilder(executable.toString()).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        return withLibraries(builder);
    }

    /** The words that start a program of {@link #fetchNewer} on its own C library. */
    public List<String> withOwnLoader(String program) throws IOException {
        try (Stream<Path> files = Files.find(
                root.resolve("usr/lib"),
                2,
                (file, is) ->
                        is.isRegularFile() && file.getFileName().toString().startsWith("ld-linux"))) {
            Path loader = files.findFirst().orElseThrow();
            return List.of(
                    loader.toString(),
                    "--library-path",
                    loader.getParent().toString(),
                    root.resolve(program).toString());
        }
    }

    /** Lets any program find the unpacked libraries. */
    public ProcessBuilder withLibraries(ProcessBuilder builder) {
        builder.environment().put("LD_LIBRARY_PATH", libraryPath);
        return builder;
    }

    private static Path download(boolean newer, String... names) throws IOException {
        assumeTrue(Files.isExecutable(Path.of(APT_GET)), "Fetching " + List.of(names) + " needs apt-get");
        Path folder = Folders.scratch("apt");
        Files.createDirectories(folder.resolve("archives/partial"));
        Path lists = STORE.resolve(newer ? "lists-" + NEWER_RELEASE : "lists");
        Files.createDirectories(lists.resolve("partial"));
        Path nothingInstalled = Files.createFile(folder.resolve("status"));
        Files.writeString(folder.resolve("apt.conf"), """
                Dir::State::Lists "%s";
                Dir::State::status "%s";
                Dir::Cache "%s";
                Dir::Cache::Archives "archives";
                Debug::NoLocking "true";
                APT::Sandbox::User "%s";
                APT::Install-Recommends "false";
                Acquire::Languages "none";
                #clear APT::Update::Pre-Invoke;
                #clear APT::Update::Post-Invoke;
                #clear APT::Update::Post-Invoke-Success;
                """.formatted(
                        lists, nothingInstalled, folder, System.getProperty("user.name")));
        if (newer) {
            useNewerRelease(folder);
        }
        Outcome listUpdate = LIST_UPDATES.computeIfAbsent(lists.toString(), key -> apt(folder, List.of("update")));
        List<String> install = new ArrayList<>(List.of("install", "--download-only", "--yes"));
        install.addAll(List.of(names));
        Outcome download = apt(folder, install);
        if (download.status() != 0) {
            abort("Cannot fetch " + List.of(names) + ": " + listUpdate.err() + download.err());
        }
        return folder;
    }

    /** From the mirror that the machine has its own release's updates from. */
    private static void useNewerRelease(Path folder) throws IOException {
        String mirror = apt(folder, List.of("indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)"))
                .out()
                .lines()
                .filter(line -> line.endsWith("-updates"))
                .map(line -> line.split(" ")[0])
                .findFirst()
                .orElseGet(() -> abort("apt has no Debian mirror"));
        Path sources =
                Files.writeString(folder.resolve("sources.list"), "deb " + mirror + " " + NEWER_RELEASE + " main\n");
        Files.writeString(
                folder.resolve("apt.conf"),
                "Dir::Etc::SourceList \"%s\";\nDir::Etc::SourceParts \"%s\";\n"
                        .formatted(sources, folder.resolve("archives/partial")),
                StandardOpenOption.APPEND);
    }

    private static Outcome apt(Path folder, List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(APT_GET, "--quiet", "--config-file", "apt.conf");
        builder.command().addAll(arguments);
        return Child.run(builder.directory(folder.toFile()));
    }

    private static Path unpack(Path folder, boolean withCLibrary) throws IOException {
        try (var archives = Files.newDirectoryStream(folder.resolve("archives"), "*.deb")) {
            for (Path archive : archives) {
                // The C library works only with its own loader, and programs name the machine's.
                if (withCLibrary || !archive.getFileName().toString().startsWith("libc6_")) {
                    Child.run(new ProcessBuilder("dpkg-deb", "--extract", archive.toString(), "root")
                                    .directory(folder.toFile()))
                            .successfulOutput();
                }
                Files.delete(archive);
            }
        }
        return folder.resolve("root");
    }
}
