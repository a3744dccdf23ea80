package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.monitor.internal.Bench.HOST;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.internal.mutes.Mutes;
import org.madrigal.monitor.internal.state.StateFile;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

class MutesTest extends MonitorTestBase {
    private static final Optional<String> ANY_KIND = Optional.empty();

    @BeforeEach
    void sweepOnce() {
        bench.sweep();
    }

    @Test
    void aLinkIsMutedFromEitherEndUntilItsTimeAlsoAfterARestart() throws IOException {
        bench.control.plug(bench.guid(LEAF), 2, false);
        bench.sweep();
        Mute mute = mute(bench.end(HOST, 1), ANY_KIND);

        bench.restart();
        bench.sweep();
        assertThat(bench.subnet.muteOf(bench.only("link-down"))).contains(mute);
        assertThat(bench.subnet.mutes()).containsExactly(mute);
        bench.fabric.advance(Duration.ofHours(1));
        assertThat(bench.subnet.muteOf(bench.only("link-down"))).isEmpty();
        assertThat(bench.subnet.mutes()).isEmpty();
        assertThat(mute(bench.end(HOST, 1), ANY_KIND).id()).isEqualTo(2);
    }

    @Test
    void mutingAHostHidesNeitherItsSwitchNorTheSubnet() throws IOException {
        bench.silence("leaf-02-01", true);
        bench.runSm(false);
        bench.sweep();
        mute(bench.only("silent-node").far().orElseThrow(), ANY_KIND);
        mute(bench.only("silent-node").near(), ANY_KIND);
        mute(bench.end("host-00001", 0), ANY_KIND);
        assertThat(bench.last().findings())
                .hasSize(2)
                .allMatch(finding -> bench.subnet.muteOf(finding).isEmpty());

        mute(bench.end("leaf-02-01", 0), ANY_KIND);
        bench.subnet.mute(
                Optional.empty(), Optional.of("no-sm"), bench.instant().plusSeconds(60), "upgrade");
        assertThat(bench.last().findings())
                .allMatch(finding -> bench.subnet.muteOf(finding).isPresent());
    }

    @Test
    void anAcceptedSpeedIsAFindingAgainWhenItFallsFurther() throws IOException {
        bench.control.limit(bench.guid(LEAF), 2, LinkWidth.X4, LinkSpeed.EDR);
        bench.sweep();
        bench.subnet.accept(bench.only("low-speed"), "an EDR cable");

        bench.fabric.advance(Duration.ofDays(400));
        bench.sweep();
        assertThat(bench.subnet.muteOf(bench.only("low-speed"))).isPresent();
        bench.control.limit(bench.guid(LEAF), 2, LinkWidth.X4, LinkSpeed.FDR);
        bench.sweep();
        assertThat(bench.subnet.muteOf(bench.only("low-speed"))).isEmpty();
    }

    @Test
    void aMuteThatIsWrongOrCannotBeSavedIsRefusedAndNotInForce() throws IOException {
        Optional<String> kind = Optional.of("congestion");
        Instant later = bench.instant().plusSeconds(60);
        assertThatThrownBy(() -> bench.subnet.mute(Optional.empty(), ANY_KIND, later, "all"))
                .hasMessageContaining("a node or a kind");
        assertThatThrownBy(() -> bench.subnet.mute(Optional.empty(), kind, Bench.START, "past"))
                .hasMessageContaining("cannot end at");
        assertThatThrownBy(() -> bench.subnet.mute(Optional.empty(), kind, later, "\n"))
                .hasMessageContaining("1 to 200 characters");
        Files.createDirectory(bench.folder.resolve("mutes.new"));
        assertThatThrownBy(() -> bench.subnet.mute(Optional.empty(), kind, later, "full"))
                .isInstanceOf(IOException.class);

        assertThat(bench.subnet.mutes()).isEmpty();
    }

    @Test
    void pastTheLimitAMuteIsRefused() throws IOException {
        new StateFile(bench.folder.resolve("mutes"), 1).write(out -> {
            out.writeInt(Mutes.LIMIT);
            out.writeInt(Mutes.LIMIT);
            for (int id = 1; id <= Mutes.LIMIT; id++) {
                out.writeInt(id);
                out.write(new byte[4]);
                out.writeUTF("why");
                out.writeLong(0);
            }
        });
        bench.restart();

        assertThatThrownBy(() -> mute(bench.end(HOST, 1), ANY_KIND)).hasMessage("there are 10000 mutes already");
        assertThat(bench.subnet.unmute(7)).isTrue();
        assertThat(mute(bench.end(HOST, 1), ANY_KIND).id()).isEqualTo(Mutes.LIMIT + 1);
    }

    private Mute mute(End place, Optional<String> kind) throws IOException {
        return bench.subnet.mute(Optional.of(place), kind, bench.instant().plus(Duration.ofHours(1)), "known");
    }
}
