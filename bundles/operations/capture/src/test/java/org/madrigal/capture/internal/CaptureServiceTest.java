package org.madrigal.capture.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Snooper;
import org.madrigal.capture.Captures.Capture;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;

class CaptureServiceTest {
    private static final int HEADER = 24;
    private static final int RECORD = 16 + 16 + 290;

    private final List<Snooper> snoopers = new CopyOnWriteArrayList<>();
    private final CaptureService service = new CaptureService((snooper, properties) -> {
        snoopers.add(snooper);
        return () -> snoopers.remove(snooper);
    });

    @TempDir
    private Path folder;

    @AfterEach
    void closingWithdrawsEverySnooper() {
        service.close();
        assertThat(snoopers).isEmpty();
    }

    @Test
    void theWantedPacketsAreOnDiskAtOnceForTheOwnerAlone() throws IOException {
        Capture capture = service.start(
                folder.resolve("a"), false, "", packet -> packet.mad().attributeId() == 2, 10_000);

        IntStream.of(1, 2, 3, 2).forEach(this::pass);

        assertThat(capture.packets()).isEqualTo(2);
        assertThat(capture.file()).hasSize(HEADER + 2 * RECORD);
        assertThat(Files.getPosixFilePermissions(capture.file()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aCaptureEndsByItselfWithTheLastPacketThatFits() throws IOException {
        Capture capture = service.start(folder.resolve("a"), false, "", packet -> true, HEADER + 4 * RECORD);

        IntStream.range(0, 9).forEach(this::pass);

        assertThat(capture.ending()).contains("reached its size limit");
        assertThat(capture.file()).hasSize(HEADER + 4 * RECORD);
        assertThat(snoopers).isEmpty();
    }

    @Test
    void onlyARegularFileIsReplacedAndOnlyWhenThatIsAsked() throws IOException {
        Path file = Files.writeString(folder.resolve("notes"), "keep");
        Files.createSymbolicLink(folder.resolve("link"), file);

        assertThatThrownBy(() -> start("notes", false)).hasMessage(file + " already exists");
        assertThatThrownBy(() -> start("link", true)).hasMessageEndingWith("link is not a regular file");
        assertThatThrownBy(() -> service.start(file, true, "", packet -> true, 10))
                .hasMessageContaining("at least 1024");
        assertThat(file).hasContent("keep");

        start("notes", true);
        assertThat(file).hasSize(HEADER);
        assertThatThrownBy(() -> start("notes", true)).hasMessageEndingWith("is running");
    }

    @Test
    void aMissingFolderIsNamed() {
        assertThatThrownBy(() -> start("no/a", false))
                .hasMessage("the folder " + folder.resolve("no") + " does not exist");
    }

    @Test
    void aNinthCaptureIsRefusedUntilOneHasEnded() throws IOException {
        for (int i = 0; i < CaptureService.LIMIT; i++) {
            start("file" + i, false);
        }
        assertThatThrownBy(() -> start("ninth", false)).hasMessageContaining("8 captures are running");

        service.list().get(3).stop();
        start("ninth", false);

        assertThat(service.list())
                .hasSize(8)
                .allMatch(capture -> capture.ending().isEmpty());
    }

    private void start(String name, boolean replace) throws IOException {
        service.start(folder.resolve(name), replace, "", packet -> true, 10_000);
    }

    private void pass(int attribute) {
        LocalPort local = LocalPort.builder("test", NodeInfo.TYPE.zero()).build();
        Mad mad = Mad.builder(MadClass.PM, Method.GET, attribute).build();
        snoopers.forEach(snooper ->
                snooper.snoop(new Seen(Instant.EPOCH, "test:", local, 1, true, Address.gsi(Lid.of(2)), mad)));
    }

    private record Seen(
            Instant time, String uri, LocalPort local, int localQp, boolean isOutbound, Address remote, Mad mad)
            implements Snooper.Packet {}
}
