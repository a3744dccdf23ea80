package org.madrigal.launcher.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.launcher.internal.control.Settings;

class ConnectionTest {
    @AutoClose
    private ServerSocketChannel listener;

    private Home home;

    @BeforeEach
    void listen(@TempDir Path folder, @TempDir Path release) throws Exception {
        Files.createDirectories(folder.resolve(Settings.CONTROL_FOLDER));
        home = Home.at(folder, release);
        listener =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(home.socket()));
    }

    @Test
    void aSocketThatACrashLeftBehindIsNoInstance() throws Exception {
        listener.close();

        assertThat(home.socket()).exists();
        assertThat(Connection.open(home, Duration.ofMinutes(5))).isEmpty();
    }

    @Test
    void aListenerThatNeverGreetsIsAnInstanceThatHangs() {
        assertThatThrownBy(() -> Connection.open(home, Duration.ofMillis(50))).hasMessageContaining("does not answer");
    }
}
