package org.madrigal.itests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Folders;

/** The manual stays true to the code. */
class DocsTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

    @Test
    void everyJavaExampleIsAnExcerptOfCodeThatTheBuildCompiles() throws IOException {
        List<String> sources = files(".java").map(file -> squeezed(read(file))).toList();
        List<String> examples =
                files(".md").flatMap(page -> matches(JAVA_BLOCK, page)).toList();

        assertThat(examples).isNotEmpty();
        assertThat(examples)
                .filteredOn(example -> sources.stream().noneMatch(source -> source.contains(squeezed(example))))
                .isEmpty();
    }

    @Test
    void everyLinkLeadsToAFileAndTheReadmeLinksEveryPage() throws IOException {
        Path readme = Folders.CHECKOUT.resolve("README.md");

        assertThat(files(".md").flatMap(DocsTest::links)).allMatch(Files::exists);
        assertThat(links(readme))
                .containsAll(files(".md")
                        .filter(page -> page.startsWith(Folders.CHECKOUT.resolve("docs")))
                        .toList());
    }

    private static Stream<Path> links(Path page) {
        return matches(LINK, page).map(link -> page.resolveSibling(link).normalize());
    }

    private static Stream<String> matches(Pattern pattern, Path page) {
        return pattern.matcher(read(page)).results().map(match -> match.group(1));
    }

    private static Stream<Path> files(String ending) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(Folders.CHECKOUT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.endsWith("target") ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.toString().endsWith(ending)) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return found.stream();
    }

    /** The formatter may wrap a line anywhere. */
    private static String squeezed(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
