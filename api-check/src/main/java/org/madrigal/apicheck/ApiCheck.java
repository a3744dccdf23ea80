package org.madrigal.apicheck;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.OutputFilter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.osgi.framework.Version;

/** Compares two folders of jars. The API is the public part of each package whose {@code @Version} is 1 or more. */
public final class ApiCheck {
    private final Map<String, Version> before;
    private final Map<String, Version> after;
    private final List<TypeChange> types;

    ApiCheck(Path oldJars, Path newJars) throws IOException {
        Options options = Options.newDefault();
        options.setAccessModifier(AccessModifier.PROTECTED);
        // Internal classes extend those of libraries that are not at hand.
        options.setIgnoreMissingClasses(true);
        List<JApiClass> classes = new JarArchiveComparator(JarArchiveComparatorOptions.of(options))
                .compare(archives(oldJars), archives(newJars));
        before = versions(oldJars);
        after = versions(newJars);
        new OutputFilter(options).filter(classes);
        types = classes.stream()
                .map(TypeChange::new)
                .filter(type -> before.containsKey(type.packageName()))
                .toList();
        if (types.isEmpty()) {
            throw new IOException("there is no API in " + oldJars);
        }
    }

    public static void main(String[] arguments) throws IOException {
        var check = new ApiCheck(Path.of(arguments[0]), Path.of(arguments[1]));
        List<String> faults = check.faults();
        faults.forEach(System.out::println);
        System.out.printf(
                "Compared %d types in %d packages: %s%n",
                check.types.size(), check.before.size(), faults.isEmpty() ? "the API is kept" : "the API is NOT kept");
        System.exit(faults.isEmpty() ? 0 : 1);
    }

    /** One line for each break, and for each package whose version does not say what happened to it. */
    List<String> faults() {
        List<String> faults = new ArrayList<>();
        types.forEach(type -> faults.addAll(type.breaks()));
        before.forEach((name, old) -> {
            Version now = after.getOrDefault(name, Version.emptyVersion);
            boolean grown = types.stream().anyMatch(type -> type.packageName().equals(name) && type.hasGrown());
            Version least = grown ? new Version(old.getMajor(), old.getMinor() + 1, 0) : old;
            if (now.getMajor() != old.getMajor() || now.compareTo(least) < 0) {
                faults.add("%s%s needs a @Version from %s and below %d, not %s"
                        .formatted(name, grown ? " has grown, and" : "", least, old.getMajor() + 1, now));
            }
        });
        return faults;
    }

    private static Map<String, Version> versions(Path folder) throws IOException {
        Map<String, Version> versions = new TreeMap<>();
        for (File jar : jars(folder)) {
            versions.putAll(ClassFiles.packageVersions(jar));
        }
        versions.values().removeIf(version -> version.getMajor() == 0);
        return versions;
    }

    private static List<JApiCmpArchive> archives(Path folder) throws IOException {
        return jars(folder).stream().map(jar -> new JApiCmpArchive(jar, "n.a.")).toList();
    }

    private static List<File> jars(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(Path::toFile).toList();
        }
    }
}
