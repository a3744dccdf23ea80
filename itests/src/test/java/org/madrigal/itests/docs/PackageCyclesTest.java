package org.madrigal.itests.docs;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Dependencies among the packages of a bundle run one way. A package and its subpackage count as two. */
class PackageCyclesTest {
    private static final ArchRule NO_CYCLES =
            slices().matching("org.madrigal.(**)").should().beFreeOfCycles();

    @BeforeAll
    static void readOnlyTheBundle() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    }

    @Test
    void noBundleHasACycleAmongItsPackages() {
        List<JavaClasses> bundles = Manifest.jars().stream()
                .map(PackageCyclesTest::ourClasses)
                .filter(classes -> !classes.isEmpty())
                .toList();

        assertThat(bundles).anyMatch(classes -> classes.containPackage("org.madrigal.core.internal"));
        assertThat(bundles.stream()
                        .map(NO_CYCLES::evaluate)
                        .flatMap(result -> result.getFailureReport().getDetails().stream()))
                .isEmpty();
    }

    /** Some bundles embed a library, and some hold nothing else. */
    private static JavaClasses ourClasses(Path bundle) {
        try (var jar = new JarFile(bundle.toFile())) {
            return new ClassFileImporter()
                    .withImportOption(location -> location.contains("!/org/madrigal/"))
                    .importJar(jar);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
