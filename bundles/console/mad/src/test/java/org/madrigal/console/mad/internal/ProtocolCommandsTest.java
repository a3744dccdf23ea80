package org.madrigal.console.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.testkit.TestConsole;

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
}
