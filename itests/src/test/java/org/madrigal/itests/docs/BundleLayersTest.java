package org.madrigal.itests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Folders;
import org.osgi.framework.Constants;

/** The bundles of the distribution depend on each other only as docs/architecture.md says. */
class BundleLayersTest {
    private static final Pattern OUR_PACKAGE =
            Pattern.compile("(?:^|,)(org\\.madrigal[\\w.]*);(?:version|uses|resolution)");
    private static final Map<String, Set<String>> IMPORTS = new TreeMap<>();
    private static final Map<String, String> EXPORTERS = new TreeMap<>();

    @BeforeAll
    static void readTheManifests() throws IOException {
        try (Stream<Path> files =
                Files.walk(Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/system/org/madrigal"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".jar")).toList()) {
                try (var jar = new JarFile(file.toFile())) {
                    var headers = jar.getManifest().getMainAttributes();
                    String bundle =
                            headers.getValue(Constants.BUNDLE_SYMBOLICNAME).replace("org.madrigal.", "");
                    IMPORTS.put(bundle, packages(headers.getValue(Constants.IMPORT_PACKAGE)));
                    packages(headers.getValue(Constants.EXPORT_PACKAGE)).forEach(name -> EXPORTERS.put(name, bundle));
                }
            }
        }
    }

    @Test
    void theApiNeedsOnlyTheWireAndTheCoreAndProtocolsOnlyThoseTwo() {
        assertThat(needs("wire")).isEmpty();
        assertThat(needs("api")).containsOnly("wire");
        assertThat(List.of("core", "smi", "rmpp", "redirect"))
                .allSatisfy(bundle -> assertThat(needs(bundle)).containsOnly("api", "wire"));
    }

    @Test
    void aDriverNeedsNothingWhoseRefreshWouldCloseItsPorts() {
        assertThat(IMPORTS.keySet())
                .filteredOn(bundle -> bundle.startsWith("driver."))
                .isNotEmpty()
                .allSatisfy(driver -> assertThat(needs(driver)).isSubsetOf("api", "wire", "topology", "driver.jnr"));
    }

    @Test
    void nothingInternalIsExportedAndNobodyCanDependOnTheCoreAProtocolOrAnAgent() {
        assertThat(EXPORTERS.keySet()).contains("org.madrigal.api").noneMatch(name -> name.contains(".internal"));
        assertThat(EXPORTERS.values()).noneMatch(bundle -> bundle.matches("core|smi|rmpp|redirect|shell|agent\\..*"));
    }

    private static Set<String> needs(String bundle) {
        return IMPORTS.get(bundle).stream()
                .map(EXPORTERS::get)
                .filter(exporter -> !bundle.equals(exporter))
                .collect(Collectors.toSet());
    }

    private static Set<String> packages(String header) {
        return OUR_PACKAGE
                .matcher(Objects.toString(header, ""))
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }
}
