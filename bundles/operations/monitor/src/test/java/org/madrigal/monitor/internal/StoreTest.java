package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.monitor.internal.Bench.HOST;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.state.StateFile;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.wire.pm.Counter;

class StoreTest extends MonitorTestBase {
    @BeforeEach
    void leaveSomeOfEverything() throws IOException {
        bench.set(LEAF, 3, Counter.RCV_ERRORS, 100);
        bench.subnet.savePlan(bench.sweep().topology());
        bench.set(LEAF, 3, Counter.RCV_ERRORS, 30);
        bench.control.plug(bench.guid(LEAF), 2, false);
        bench.sweep();
    }

    @Test
    void aRestartKeepsTotalsFindingsEventsAndThePlan() {
        List<Finding> findings = bench.last().findings();
        List<FindingEvent> events = bench.subnet.events();
        bench.set(LEAF, 3, Counter.RCV_ERRORS, 0);

        bench.restart();

        assertThat(bench.subnet.events()).hasSize(3).isEqualTo(events);
        assertThat(bench.subnet.plan().orElseThrow().linkCount()).isEqualTo(LINKED_PORTS / 2);
        assertThat(bench.sweep().findings())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("detail")
                .isEqualTo(findings);
        assertThat(bench.subnet.events()).isEqualTo(events);
        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(130);
        assertThat(bench.status(HOST, 1).sampled()).isPresent();
        assertThat(bench.subnet.warnings()).isEmpty();
    }

    /** The sample is what {@link #leaveSomeOfEverything} left in the first release. It must never be made again. */
    @Test
    void theFilesOfVersion1Open(@TempDir Path home) throws IOException {
        String name = Store.folderName("sim:fat-tree?k=4");
        for (String file : List.of("totals", "events", "fabric", "plan")) {
            try (InputStream sample = getClass().getResourceAsStream("/version-1/" + name + "/" + file)) {
                Files.copy(sample, home.resolve(file));
            }
        }

        try (var later = new Bench(home)) {
            List<FindingEvent> events = later.subnet.events();
            assertThat(events)
                    .extracting(event -> event.finding().kind())
                    .containsExactly(Finding.Kind.LINK_DOWN, Finding.Kind.RISING_ERRORS, Finding.Kind.PLAN_MISMATCH);
            assertThat(events.get(0).finding().near()).isEqualTo(later.end(LEAF, 2));
            assertThat(later.subnet.plan().orElseThrow().linkCount()).isEqualTo(LINKED_PORTS / 2);
            assertThat(later.subnet.savedPlan().map(Plan::coverage)).contains(Coverage.FABRIC);

            later.control.plug(later.guid(LEAF), 2, false);
            later.fabric.advance(Duration.ofSeconds(20));
            assertThat(later.sweep().findings())
                    .hasSize(3)
                    .allMatch(finding -> finding.since().equals(events.get(0).time()));
            assertThat(later.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(130);
            assertThat(later.subnet.warnings()).isEmpty();
        }
    }

    /** The sample has a finding of {@link ChecksTest}'s rule. It must never be made again. */
    @Test
    void eventsOfVersion2OpenWithoutTheirCheck(@TempDir Path home) throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("/version-2/events")) {
            Files.copy(sample, home.resolve("events"));
        }

        try (var later = new Bench(home)) {
            assertThat(later.subnet.events())
                    .map(event -> event.finding().rule() + " "
                            + event.finding().near().name())
                    .containsExactly(new Rule("odd-name", Finding.Severity.CRITICAL, "Rename it.") + " " + HOST);
            assertThat(later.subnet.warnings()).isEmpty();
        }
    }

    /** The sample has a failover, a dead leaf, a narrow link behind it and two mutes. It must never be made again. */
    @Test
    void totalsAndFabricOfVersion2EventsOfVersion3AndMutesOfVersion1Open(@TempDir Path home) throws IOException {

        for (String file : List.of("version-2/totals", "version-2/fabric", "version-3/events", "version-1/mutes")) {
            try (InputStream sample = getClass().getResourceAsStream("/" + file)) {
                Files.copy(sample, home.resolve(Path.of(file).getFileName()));
            }
        }
        try (var later = new Bench(home)) {
            later.fabric.port().hardware(ManagedSubnet.class).orElseThrow().failOver(later.guid("host-00009"));
            later.plugAll("leaf-02-01", 3, 4, false);
            later.fabric.advance(Duration.ofMinutes(1));
            later.sweep();

            assertThat(later.kinds())
                    .containsExactlyInAnyOrder(
                            "unreachable", "link-down", "link-down", "sm-failover", "low-width", "rising-errors");
            assertThat(later.published).isEmpty();
            assertThat(later.only("low-width").unseenSince().orElseThrow()).isBefore(Bench.START.plusSeconds(60));
            assertThat(later.subnet
                            .muteOf(later.only("low-width"))
                            .orElseThrow()
                            .reason())
                    .isEqualTo("a splitter");
            assertThat(later.subnet.mutes()).hasSize(2);
            assertThat(later.subnet.events())
                    .filteredOn(event -> event.finding().cause().isPresent())
                    .hasSize(2);
            assertThat(later.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(100);
            assertThat(later.subnet.warnings()).isEmpty();
        }
    }

    @Test
    void aSaveThatWasCutOffDoesNoHarm() throws IOException {
        Files.writeString(bench.folder.resolve("totals.new"), "MADRI");

        bench.restart();
        bench.sweep();

        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(130);
        assertThat(bench.subnet.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "totals, 40, its checksum is wrong",
        "events, 40, its checksum is wrong",
        "fabric, 0, no state file",
        "plan, 11, its checksum is wrong"
    })
    void aDamagedFileIsSetAsideAndTheOthersAreUsed(String name, int offset, String reason) throws IOException {
        Path file = bench.folder.resolve(name);
        byte[] damaged = Files.readAllBytes(file);
        damaged[offset] ^= 2;
        Files.write(file, damaged);

        bench.restart();
        bench.sweep();

        assertThat(bench.subnet.warnings()).singleElement().asString().contains(file.toString(), reason);
        assertThat(bench.folder.resolve(name + ".damaged-1")).hasBinaryContent(damaged);
        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(name.equals("totals") ? 30 : 130);
        assertThat(bench.subnet.plan().isPresent()).isEqualTo(!name.equals("plan"));
    }

    @Test
    void aFileOfANewerReleaseIsRefusedAndLeftForIt() throws IOException {
        Path file = bench.folder.resolve("totals");
        ByteBuffer newer = ByteBuffer.wrap(Files.readAllBytes(file)).putInt(8, 3);
        int end = newer.limit() - Integer.BYTES;
        var sum = new CRC32C();
        sum.update(newer.array(), 0, end);
        Files.write(file, newer.putInt(end, (int) sum.getValue()).array());

        bench.restart();
        bench.sweep();

        assertThat(bench.subnet.warnings())
                .first()
                .asString()
                .startsWith(file + " is of version 3, and this release reads only 1 to 2");
        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(30);
        assertThat(file).hasBinaryContent(newer.array());
    }

    @ParameterizedTest
    @CsvSource({"268435456, its checksum is wrong", "268435457, it has more than 256 MiB"})
    void aFileIsReadUpToItsLimit(long length, String reason) throws IOException {
        try (var file = new RandomAccessFile(bench.folder.resolve("totals").toFile(), "rw")) {
            file.setLength(length);
        }

        bench.restart();

        assertThat(bench.subnet.warnings()).singleElement().asString().contains(reason);
    }

    @Test
    void aFileWithAGoodChecksumAndSenselessContentsIsSetAsideAndStopsNoSweep() throws IOException {
        new StateFile(bench.folder.resolve("totals"), 1).write(out -> {
            out.writeInt(1);
            out.writeLong(bench.guid(HOST).value());
            out.writeShort(2);
            out.writeBoolean(false);
            out.writeBoolean(true);
            out.writeLong(Long.MIN_VALUE);
            out.write(new byte[24]);
        });
        new StateFile(bench.folder.resolve("events"), 1).write(out -> {
            out.writeInt(1);
            out.writeUTF("\033[2J");
        });
        new StateFile(bench.folder.resolve("fabric"), 1).write(out -> out.writeInt(1));
        new StateFile(bench.folder.resolve("plan"), 1).write(out -> out.writeLong(5));

        bench.restart();
        bench.sweep();

        assertThat(bench.subnet.warnings())
                .satisfiesExactly(
                        totals -> assertThat(totals).contains("it holds the time"),
                        events -> assertThat(events).contains("[2J").doesNotContain("\033"),
                        fabric -> assertThat(fabric).contains("its contents end too soon"),
                        plan -> assertThat(plan).contains("its contents make no sense"));
    }

    @Test
    void aSecondDamagedFileDoesNotReplaceTheFirst() throws IOException {
        for (String contents : List.of("", "rubbish")) {
            Files.writeString(bench.folder.resolve("totals"), contents);
            bench.restart();
        }

        assertThat(bench.folder.resolve("totals.damaged-1")).isEmptyFile();
        assertThat(bench.folder.resolve("totals.damaged-2")).hasContent("rubbish");
    }

    @Test
    void sweepsGoOnWhileNothingCanBeSavedAndCatchUpAfter() throws IOException {
        Path obstacle = Files.createDirectory(bench.folder.resolve("totals.new"));
        bench.control.plug(bench.guid(LEAF), 2, true);
        bench.sweep();
        assertThat(bench.subnet.warnings()).singleElement().asString().contains("cannot be saved");
        assertThat(bench.subnet.unsaved()).isPresent();

        Files.delete(obstacle);
        bench.sweepCounters();
        bench.restart();

        assertThat(bench.subnet.events()).hasSize(5);
    }

    @Test
    void theOldestEventsAreDropped() {
        bench.configure("events", 2);
        bench.control.plug(bench.guid(LEAF), 2, true);

        bench.sweep();

        assertThat(bench.subnet.events())
                .extracting(FindingEvent::change)
                .containsExactly(FindingEvent.Change.CLEARED, FindingEvent.Change.CLEARED);
    }

    @Test
    void urisThatLookAlikeHaveFoldersOfTheirOwn() {
        assertThat(Store.folderName("sim:../a")).matches("[\\w-]+").isNotEqualTo(Store.folderName("sim:/a"));
    }
}
