package org.madrigal.itests.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.madrigal.itests.settings.ServingInstance.HTTP;
import static org.madrigal.itests.settings.ServingInstance.MADRIGAL;
import static org.madrigal.itests.settings.ServingInstance.awaitLog;
import static org.madrigal.itests.settings.ServingInstance.etc;
import static org.madrigal.itests.settings.ServingInstance.serveWith;

import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

class SettingsIT {
    private static final String MONITOR = "org.madrigal.monitor.cfg";
    private static final String LIST = "config:list '(service.pid=org.madrigal.monitor)'";
    private static final String SET = "config:property-set -p org.madrigal.monitor ";

    @AfterEach
    void returnTheMonitorToItsDefaults() throws IOException {
        if (Files.deleteIfExists(etc(MONITOR))) {
            awaitOutcome(LIST, it -> it.out().isBlank());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"true ", "yes", "true # shared"})
    void theLoginIsOnHoweverThatIsTyped(String value) throws IOException {
        assertThat(Http.get(serveWith("loginOnLoopback = " + value)).statusCode())
                .isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aByteOrderMarkDoesNotHideTheFirstKey(String charset) throws IOException {
        URI url = serveWith("\uFEFFloginOnLoopback = true\r", Charset.forName(charset));

        assertThat(Http.get(url).statusCode()).isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"loginOnLoopback = ture", "loginOnLopback = true"})
    void aMistakeInAGuardStopsTheServer(String line) throws IOException {
        URI url = serveWith("loginOnLoopback = true");
        int log = MADRIGAL.log().length();

        MADRIGAL.configure(HTTP, line + "\n");

        await().atMost(Child.PATIENCE)
                .until(() -> MADRIGAL.log().substring(log), text -> text.matches("(?s).*(not served|Serving).*"));
        assertThat(ServingInstance.served()).last().isEqualTo(url);
        assertThat(MADRIGAL.log().substring(log)).contains(etc(HTTP) + ": line 1: ", "loginOnLoopback");
        assertThatThrownBy(() -> Http.get(url)).hasCauseInstanceOf(ConnectException.class);
    }

    @Test
    void aMistakeInAGuardFailsTheStart() throws IOException {
        try (Madrigal second = Madrigal.inNewHome()) {
            Path file = second.configure(HTTP, "# Ours\nloginOnLoopback = maybe\n");

            assertThat(second.run("start", "--http-port", "0").failureLine())
                    .contains(file + ": line 2: loginOnLoopback must be true or false");
        }
    }

    @Test
    void aMisspeltKeyIsAWarningOfTheCommandsThatDependOnItAndABlankIsNone() throws IOException {
        MADRIGAL.configure(MONITOR, "window = 32 \nretires = 3\ntimeoutSeconds = 10\n");
        awaitValue("timeoutSeconds", "10");
        String warning = etc(MONITOR) + ": line 2: unknown key retires; the nearest known one is retries";

        assertThat(MADRIGAL.output("fabric:sweep")).contains("nodes");
        awaitLog(warning);
        assertThat(MADRIGAL.exec("fabric:health").err()).isEqualTo("warning: " + warning + "\n");
        assertThat(MADRIGAL.exec("smpquery -D nodedesc 0").err()).isEmpty();
    }

    @Test
    void aBadValueIsNamedInTheLogInStatusAndByTheCommandsThatItStopsButASecretIsNot() throws IOException {
        MADRIGAL.configure(MONITOR, "window = lots\n.mKey = 0x5ec2e7g\n");

        String failure = awaitOutcome("fabric:sweep", it -> it.status() != 0).failureLine();

        assertThat(failure).contains(etc(MONITOR) + ": line 1: window must be", "line 2: .mKey must be");
        awaitLog(etc(MONITOR) + ": line 2: .mKey must be");
        assertThat(MADRIGAL.run("status").out())
                .contains(etc(MONITOR).toString(), "line 1: window must be")
                .doesNotContain("5ec2e7");
        assertThat(failure + MADRIGAL.log()).doesNotContain("5ec2e7");
        MADRIGAL.output(SET + "window 32", SET + ".mKey 0", SET + "timeoutSeconds 10");
        awaitOutcome("fabric:sweep", it -> it.status() == 0 && it.err().isEmpty());
    }

    @Test
    void aBadLimitGivesWayToItsDefaultAndClosesNoPort() {
        MADRIGAL.output("config:property-set -p org.madrigal.core graceMillis soon");

        Outcome ports = awaitOutcome("mad:ports --json", it -> !it.err().isEmpty());

        assertThat(ports.err()).contains(etc("org.madrigal.core.cfg") + ": line 1: graceMillis must be");
        assertThat(ports.successfulOutput()).contains("\"opens\" : 1,");
        MADRIGAL.output("config:delete org.madrigal.core");
        assertThat(etc("org.madrigal.core.cfg")).doesNotExist();
        awaitOutcome("mad:ports", it -> it.err().isEmpty());
    }

    @Test
    void aFileIsNeitherAppliedNorTouchedWhileItIsBeingWritten() throws IOException {
        Path file = MADRIGAL.configure(MONITOR, "events = 7\n");
        awaitValue("events", "7");

        try (OutputStream writer = Files.newOutputStream(file)) {
            writer.write("# Ours\nevents=1".getBytes(UTF_8));
            // By the time that a later change to another file is applied, this one has been seen.
            serveWith("");
            assertThat(MADRIGAL.output(LIST)).contains(" events = 7\n");
            writer.write("23\n".getBytes(UTF_8));
        }

        awaitValue("events", "123");
        assertThat(file).content().isEqualTo("# Ours\nevents=123\n");
    }

    @Test
    void readingAFileNeverWritesIt() throws IOException {
        Path file = MADRIGAL.configure(MONITOR, "events = 8\n");
        FileTime saved = Files.getLastModifiedTime(file);

        awaitValue("events", "8");
        serveWith("");

        assertThat(Files.getLastModifiedTime(file)).isEqualTo(saved);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aConfigCommandKeepsTheRestOfAFileSavedOnWindows(String charset) throws IOException {
        Files.writeString(etc(MONITOR), "\uFEFFevents = 9\r\n# Ours, café\r\nflaps = 4\r\n", Charset.forName(charset));
        awaitValue("flaps", "4");

        MADRIGAL.output(SET + "flaps 5");
        serveWith("");

        assertThat(MADRIGAL.output("config:property-list -p org.madrigal.monitor"))
                .contains(" events = 9", " flaps = 5");
        assertThat(etc(MONITOR)).content(UTF_8).contains("# Ours, café");
        assertThat(MADRIGAL.exec("fabric:events").err()).isEmpty();
    }

    private static void awaitValue(String key, String value) {
        awaitOutcome(LIST, it -> it.out().contains(" " + key + " = " + value + "\n"));
    }

    private static Outcome awaitOutcome(String line, Predicate<Outcome> expected) {
        return await(line).atMost(Child.PATIENCE).until(() -> MADRIGAL.exec(line), expected);
    }

    @Test
    void onlyTheFirstTwentyMistakesOfAFileAreReported() throws IOException {
        MADRIGAL.configure(
                MONITOR,
                IntStream.range(0, 30)
                        .mapToObj(key -> "surplus" + key + " = 1\n")
                        .collect(Collectors.joining()));

        await().atMost(Child.PATIENCE)
                .untilAsserted(() -> assertThat(MADRIGAL.run("status").out().lines())
                        .filteredOn(line -> line.contains("unknown key surplus"))
                        .hasSize(20));
    }
}
