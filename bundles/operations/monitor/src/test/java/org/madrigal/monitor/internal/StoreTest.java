package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.monitor.internal.Bench.HOST;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.wire.pm.Counter;

class StoreTest extends MonitorTestBase {
    @BeforeEach
    void leaveSomeOfEverything() throws IOException {
        bench.set(LEAF, 3, Counter.RCV_ERRORS, 100);
        bench.watch.savePlan(bench.sweep().topology());
        bench.set(LEAF, 3, Counter.RCV_ERRORS, 30);
        bench.control.plug(bench.guid(LEAF), 2, false);
        bench.sweep();
    }

    @Test
    void aRestartKeepsTotalsFindingsEventsAndThePlan() {
        List<Finding> findings = bench.last().findings();
        List<FindingEvent> events = bench.watch.events();
        bench.set(LEAF, 3, Counter.RCV_ERRORS, 0);

        bench.restart();

        assertThat(bench.watch.events()).hasSize(3).isEqualTo(events);
        assertThat(bench.watch.plan().orElseThrow().linkCount()).isEqualTo(LINKED_PORTS / 2);
        assertThat(bench.sweep().findings())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("detail")
                .isEqualTo(findings);
        assertThat(bench.watch.events()).isEqualTo(events);
        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(130);
        assertThat(bench.status(HOST, 1).sampled()).isPresent();
        assertThat(bench.watch.warnings()).isEmpty();
    }

    @Test
    void aSaveThatWasCutOffDoesNoHarm() throws IOException {
        Files.writeString(bench.folder.resolve("totals.new"), "MADRI");

        bench.restart();
        bench.sweep();

        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(130);
        assertThat(bench.watch.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "totals, 40, its checksum is wrong",
        "events, 40, its checksum is wrong",
        "fabric, 0, no state file",
        "plan, 11, it has version 3"
    })
    void aDamagedFileIsSetAsideAndTheOthersAreUsed(String name, int offset, String reason) throws IOException {
        Path file = bench.folder.resolve(name);
        byte[] damaged = Files.readAllBytes(file);
        damaged[offset] ^= 2;
        Files.write(file, damaged);

        bench.restart();
        bench.sweep();

        assertThat(bench.watch.warnings()).singleElement().asString().contains(file.toString(), reason);
        assertThat(bench.folder.resolve(name + ".damaged-1")).hasBinaryContent(damaged);
        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isEqualTo(name.equals("totals") ? 30 : 130);
        assertThat(bench.watch.plan().isPresent()).isEqualTo(!name.equals("plan"));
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
        assertThat(bench.watch.warnings()).singleElement().asString().contains("cannot be saved");

        Files.delete(obstacle);
        bench.sweepCounters();
        bench.restart();

        assertThat(bench.watch.events()).hasSize(5);
    }

    @Test
    void theOldestEventsAreDropped() {
        bench.configure("events", 2);
        bench.control.plug(bench.guid(LEAF), 2, true);

        bench.sweep();

        assertThat(bench.watch.events())
                .extracting(FindingEvent::change)
                .containsExactly(FindingEvent.Change.CLEARED, FindingEvent.Change.CLEARED);
    }

    @Test
    void urisThatLookAlikeHaveFoldersOfTheirOwn() {
        assertThat(Store.folderName("sim:../a")).matches("[\\w-]+").isNotEqualTo(Store.folderName("sim:/a"));
    }
}
