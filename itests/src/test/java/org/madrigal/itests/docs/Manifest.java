package org.madrigal.itests.docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.itests.support.Folders;
import org.osgi.framework.Constants;

/**
 * What one of our bundles says of its packages: for each, the attributes and directives that follow its name.
 *
 * @param bundle its symbolic name, without {@code org.madrigal.}
 */
record Manifest(String bundle, Map<String, String> imports, Map<String, String> exports) {
    private static final Pattern CLAUSE = Pattern.compile("([^;,]++)((?:[^,\"]++|\"[^\"]*+\")*+)");

    static List<Manifest> ofTheDistribution() {
        return jars().stream().map(Manifest::read).toList();
    }

    /** Our bundles in the distribution. */
    static List<Path> jars() {
        try (Stream<Path> files =
                Files.walk(Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/system/org/madrigal"))) {
            return files.filter(path -> path.toString().endsWith(".jar")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Manifest read(Path file) {
        try (var jar = new JarFile(file.toFile())) {
            Attributes headers = jar.getManifest().getMainAttributes();
            return new Manifest(
                    headers.getValue(Constants.BUNDLE_SYMBOLICNAME).replace("org.madrigal.", ""),
                    clauses(headers.getValue(Constants.IMPORT_PACKAGE)),
                    clauses(headers.getValue(Constants.EXPORT_PACKAGE)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, String> clauses(String header) {
        return CLAUSE.matcher(Objects.toString(header, ""))
                .results()
                .collect(Collectors.toMap(clause -> clause.group(1), clause -> clause.group(2)));
    }
}
