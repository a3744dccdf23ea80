package org.madrigal.itests.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Folders;

/** The bill of materials has no parent, so nothing else keeps it true. */
class BomTest {
    private static final Pattern MANAGED = Pattern.compile("<artifactId>([^<]+)</artifactId>\\s*<version>([^<]+)<");

    private final Map<String, String> managed = MANAGED.matcher(
                    read(Folders.CHECKOUT.resolve("bundles/sdk/bom/pom.xml")))
            .results()
            .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));

    @Test
    void itListsEveryModuleThatHasApiAndEachOfThoseHasSourcesAndJavadoc() throws IOException {
        List<Path> modules;
        try (Stream<Path> files = Files.walk(Folders.CHECKOUT.resolve("bundles"))) {
            modules = files.filter(file ->
                            file.endsWith("package-info.java") && read(file).contains("@Version"))
                    .map(file -> Path.of(file.toString().replaceFirst("/src/main/.*", "/pom.xml")))
                    .distinct()
                    .toList();
        }

        assertThat(modules).allSatisfy(pom -> assertThat(pom).content().contains("<sdk.skip>false<"));
        assertThat(managed.keySet())
                .filteredOn(artifact -> artifact.startsWith("org.madrigal."))
                .containsExactlyInAnyOrderElementsOf(modules.stream()
                        .map(pom -> read(pom).replaceFirst("(?s).*?</parent>\\s*<artifactId>([^<]+).*", "$1"))
                        .toList());
    }

    @Test
    void itsVersionsAreThoseOfTheBuild() {
        String root = read(Folders.CHECKOUT.resolve("pom.xml"));

        assertThat(managed.get("madrigal-bom")).isEqualTo(System.getProperty("madrigal.version"));
        assertThat(root)
                .contains(
                        "<picocli.version>" + managed.get("picocli") + "<",
                        "<slf4j.version>" + managed.get("slf4j-api") + "<");
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
