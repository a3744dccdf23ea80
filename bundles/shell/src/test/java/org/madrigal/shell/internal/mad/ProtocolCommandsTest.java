package org.madrigal.shell.internal.mad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.shell.internal.TestConsole;

class ProtocolCommandsTest {
    private final Redirects untouchable = new Redirects() {
        @Override
        public List<Entry> list() {
            return List.of();
        }

        @Override
        public int clear() {
            throw new AssertionError("a viewer cleared the redirects");
        }
    };

    private final TestConsole viewer = new TestConsole(untouchable).asViewer();

    @Test
    void aViewerMayListRedirectsButNotClearThem() throws InterruptedException {
        assertThat(viewer.run(RedirectsCommand.class, "")).contains("Destination");
        assertThatThrownBy(() -> viewer.run(RedirectsCommand.class, "--clear"))
                .hasMessageContaining("needs the admin role");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "mads.pcap", "--stop"})
    void aViewerHasNoPartInCaptures(String arguments) {
        assertThatThrownBy(() -> viewer.run(CaptureCommand.class, arguments))
                .hasMessageContaining("needs the admin role");
    }
}
