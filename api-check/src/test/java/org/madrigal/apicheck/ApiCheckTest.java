package org.madrigal.apicheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.annotation.versioning.Version;

/** Each case is a package of one small API, which is compiled before and after its change. */
class ApiCheckTest {
    private static final String CASES = """
            same      | 1.0 | 1.0 | public interface T { void a(); }
            hidden    | 1.0 | 1.0 | public class T { [void a() {} private int b;=>] }
            unsettled | 0.1 | 0.1 | public class T { [public void a() {}=>] }
            provider  | 1.0 | 1.1 | @ProviderType public interface T { [=>void b();] }
            fallback  | 1.0 | 1.1 | @ConsumerType public interface T { void a(); [=>default void b() {}] }
            element   | 1.0 | 1.1 | public @interface T { [=>int b() default 1;] }
            newcomer  | 1.0 | 1.1 | public class T { [=>public interface U { void a(); }] }
            removed   | 1.0 | 1.1 | @ProviderType public interface T { [void a(int x);=>] }
            gone      | 1.0 | 1.1 | public class T { [public=>] static class U {} }
            field     | 1.0 | 1.1 | public enum T { A, [B=>] }
            generics  | 1.0 | 1.1 | @ProviderType public interface T { java.util.List<[String=>Long]> a(); }
            checked   | 1.0 | 1.1 | public class T { public void a() [=>throws Exception] {} }
            consumer  | 1.0 | 1.1 | @ConsumerType public interface T { void a(); [=>void b();] }
            required  | 1.0 | 1.1 | public @interface T { [=>int b();] }
            inherited | 1.0 | 1.1 | public abstract class T implements provider.T {}
            taken     | 1.0 | 1.1 | [@ConsumerType=>@ProviderType] public interface T { void a(); }
            wider     | 1.0 | 1.1 | public record T(int a[=>, int b]) { [=>public T(int a) { this(a, 0); }] }
            grown     | 1.0 | 1.0 | public class T { [=>public void b() {}] }
            major     | 1.0 | 2.0 | public class T {}
            """;

    private static List<String> faults;

    @BeforeAll
    static void compare(@TempDir Path folder) throws Exception {
        faults = new ApiCheck(build(folder.resolve("before"), 1), build(folder.resolve("after"), 2)).faults();
    }

    @Test
    void whatIsUnchangedHiddenOrNotYetVersionOneIsFree() {
        assertThat(faults).noneMatch(line -> line.matches("(same|hidden|unsettled)\\b.*"));
    }

    @Test
    void additionsThatNobodyElseMustImplementAreAllowed() {
        assertThat(faults).noneMatch(line -> line.matches("(provider|fallback|element|newcomer)\\b.*"));
    }

    @Test
    void whatCallersUseCannotGoOrChange() {
        assertThat(faults)
                .contains(
                        "removed.T.a(int): METHOD_REMOVED",
                        "gone.T$U: CLASS_NO_LONGER_PUBLIC",
                        "field.T.B: FIELD_REMOVED",
                        "generics.T.a(): METHOD_RETURN_TYPE_GENERICS_CHANGED",
                        "checked.T.a(): METHOD_NOW_THROWS_CHECKED_EXCEPTION",
                        "wider.T: the record's components changed, which breaks record patterns");
    }

    @Test
    void implementersCannotBeAskedForMore() {
        assertThat(faults)
                .contains(
                        "consumer.T.b(): METHOD_ADDED_TO_INTERFACE",
                        "required.T.b(): METHOD_ABSTRACT_ADDED_TO_CLASS",
                        "inherited.T: METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE",
                        "taken.T: others may no longer implement it");
    }

    @Test
    void anAdditionRaisesTheMinorVersionAndNothingRaisesTheMajor() {
        assertThat(faults)
                .contains(
                        "grown has grown, and needs a @Version from 1.1.0 and below 2, not 1.0.0",
                        "major needs a @Version from 1.0.0 and below 2, not 2.0.0");
    }

    /** Side 1 takes the left of each {@code [before=>after]} and side 2 the right. Gives the folder of the jar. */
    private static Path build(Path folder, int side) throws Exception {
        Path annotations = Path.of(Version.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String classes = folder.resolve("classes").toString();
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-cp", annotations.toString(), "-d", classes));
        for (String line : CASES.lines().toList()) {
            String[] cells = line.split(" *\\| ");
            String heading = "package " + cells[0] + "; import org.osgi.annotation.versioning.*;";
            String type = cells[3].replaceAll("\\[(.*?)=>(.*?)]", "$" + side);
            javac.add(write(folder, cells[0] + "/package-info.java", "@Version(\"" + cells[side] + "\") " + heading));
            javac.add(write(folder, cells[0] + "/T.java", heading + type));
        }
        run("javac", javac.toArray(String[]::new));
        Path jars = Files.createDirectory(folder.resolve("jars"));
        run("jar", "cf", jars.resolve("api.jar").toString(), "-C", classes, ".");
        return jars;
    }

    private static String write(Path folder, String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toString();
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
