package org.madrigal.settings.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.BAD_SETTING;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.UNKNOWN_SETTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.internal.setting.CheckedBy;
import org.madrigal.api.internal.setting.GuardsAccess;
import org.madrigal.api.internal.setting.KeyCheck;
import org.madrigal.settings.internal.file.SettingsFile;

class ReviewTest {
    @TempDir
    Path folder;

    @interface Annotated {
        @GuardsAccess
        boolean login();

        @CheckedBy(KeyCheck.class)
        String _mKey();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `login = true `       | login   | true
            login = yes           | login   | true
            login = true # shared | login   | true
            LOGIN: On             | login   | true
            login = 'true'        | login   | true
            login = no            | login   | false
            `window = 32 \t`      | window  | 32
            window = 32 ; was 64  | window  | 32
            seconds = .5          | seconds | .5
            mode = SAFE           | mode    | safe
            .mKey = 0x12 # lab    | .mKey   | 0x12
            name = rack #4        | name    | rack #4
            """)
    void aValueAsPeopleTypeItIsHandedOnInItsPlainForm(String line, String key, String value) throws Exception {
        Review review = review("plain", line);

        assertThat(review.faults()).isEmpty();
        assertThat(review.properties()).containsEntry(key, value).doesNotContainKey(Review.CONDITION);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            window = 999   | window must be a whole number from 1 to 256, not "999"
            window = 1,000 | window must be a whole number from 1 to 256, not "1,000"
            window =       | window must be a whole number from 1 to 256, not empty
            seconds = 1d   | seconds must be a number from 0, with a point before any decimals, not "1d"
            seconds = 0,5  | seconds must be a number from 0, with a point before any decimals, not "0,5"
            seconds = NaN  | seconds must be a number from 0, with a point before any decimals, not "NaN"
            mode = slow    | mode must be one of fast, safe, not "slow"
            """)
    void aBadValueIsNamedWithFileLineAndKeyAndGivesWayToTheDefault(String line, String complaint) throws Exception {
        Review review = review("plain", "# Ours\nname = a\n" + line);

        assertThat(review.faults()).singleElement().hasToString(folder.resolve("a.cfg") + ": line 3: " + complaint);
        assertThat(review.properties()).containsOnlyKeys("name", Origin.FILE);
    }

    @Test
    void anUnknownKeyIsAWarningWithTheNearestKnownOne() throws Exception {
        Review review = review("plain", "widnow = 3\nbase = 4\nwindow = ${base}\nmadrigal.agent.name = x");

        assertThat(review.faults()).singleElement().satisfies(fault -> {
            assertThat(fault.kind()).isEqualTo(UNKNOWN_SETTING);
            assertThat(fault.text()).isEqualTo("unknown key widnow; the nearest known one is window");
        });
        assertThat(review.properties()).containsEntry("window", "4").doesNotContainKey(Review.CONDITION);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"login = ture", "login", "login = true false", "logni = true", "needLogin = 1", "set login=true"
            })
    void aMistakeInAGuardKeepsTheComponentFromRunning(String line) throws Exception {
        Review review = review("plain", line);

        assertThat(review.faults()).extracting(Fault::kind).containsExactly(BAD_SETTING);
        assertThat(review.properties()).containsKey(Review.CONDITION);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".mKey = 0x5ec2e7g",
                "m_key = 0x5ec2e7",
                ".mKey0x5ec2e7",
                ".mKey =\n0x5ec2e7",
                "window = 3 .mKey = 0x5ec2e7",
                "window = 3 \\\n.mKey=0x5ec2e7"
            })
    void noMessageQuotesASecret(String text) throws Exception {
        assertThat(review("plain", text).faults().toString()).contains("line").doesNotContain("5ec2e7");
    }

    @Test
    void aComponentThatHandlesProblemsIsToldOfThemAndRuns() throws Exception {
        assertThat(review("handling", "window = 3").properties()).containsEntry(Review.PROBLEM, "");
        assertThat(review("handling", "window = x\n.problem =").properties())
                .doesNotContainKey(Review.CONDITION)
                .hasEntrySatisfying(
                        Review.PROBLEM,
                        problem -> assertThat(problem).asString().contains("line 1: window must be"));
    }

    @Test
    void aFileThatKarafHasMisreadIsMendedOrRefused() throws IOException {
        var marked = new Review(description("plain"), Map.of("\u00EF\u00BB\u00BFlogin", "true\r"));
        var wide = new Review(description("plain"), Map.of("\u00FF\u00FEl\0o\0g\0i\0n\0", "t\0"));

        assertThat(marked.properties()).isEqualTo(Map.of("login", "true"));
        assertThat(wide.faults()).singleElement().asString().contains("UTF-16");
        assertThat(wide.properties()).containsOnlyKeys(Review.CONDITION);
    }

    @Test
    void aValueThatHasATypeKeepsIt() throws IOException {
        assertThat(new Review(description("plain"), Map.of("window", 32, "login", true)).properties())
                .isEqualTo(Map.of("window", 32, "login", true));
        assertThat(new Review(description("plain"), Map.of("window", 999)).faults())
                .hasSize(1);
    }

    private Review review(String pid, String text) throws Exception {
        Path file = Files.writeString(folder.resolve("a.cfg"), text + "\n");
        Map<String, Object> properties = SettingsFile.read(file).values(name -> null);
        properties.put(Origin.FILE, file.toUri().toString());
        return new Review(description(pid), properties);
    }

    private static Description description(String pid) throws IOException {
        return Description.read(ReviewTest.class.getResource("/metatype.xml"), name -> Optional.of(Annotated.class))
                .get(pid);
    }
}
