package org.madrigal.console.capture.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.testkit.TestConsole;

class CaptureCommandTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "mads.pcap", "--stop"})
    void aViewerHasNoPartInCaptures(String arguments) {
        assertThatThrownBy(() -> new TestConsole().asViewer().run(CaptureCommand.class, arguments))
                .hasMessageContaining("needs the admin role");
    }
}
