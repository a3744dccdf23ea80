package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.wire.pm.Counter;

/** Totals are never lost, nor given to another port. */
class TotalsTest {
    private static final String HOST = "host-00002";

    @TempDir
    private Path folder;

    private int visits;

    @ParameterizedTest
    @ValueSource(strings = {"1/1", "1/2", "2/2"})
    void hostsThatExchangeLidsKeepTheirCountsThoughNoWatchedCounterFalls(String shard) {
        try (var bench = new Bench(folder.resolve("state"))) {
            bench.configure("shard", shard);
            List<String> watched = bench.sweep().ports().stream()
                    .map(status -> status.port().node().name())
                    .toList();
            List<String> hosts = IntStream.rangeClosed(2, 16)
                    .mapToObj("host-%05d"::formatted)
                    .toList();
            String own = hosts.stream().filter(watched::contains).findFirst().orElseThrow();
            String other = hosts.stream()
                    .filter(host -> !watched.contains(host))
                    .findFirst()
                    .orElse("host-00016");
            bench.set(own, 1, Counter.RCV_DATA, 1_000_000);
            Stream.of(Counter.values())
                    .filter(Counter::isTraffic)
                    .forEach(counter -> bench.set(other, 1, counter, 9_000_000));

            bench.exchangeLids(own, other);
            bench.sweepCounters();

            assertThat(bench.total(own, 1, Counter.RCV_DATA) / 4).isBetween(1_000_000L, 1_100_000L);
        }
    }

    @Test
    void aHostThatLeftItsPlaceToAnotherHasItsTotalsWhenItIsBack() throws IOException {
        visit(net(1, 2), this::count107);
        visit(net(1, 3), Bench::sweep);
        visit(net(1, 3, 2), this::assertTotalIs107);
    }

    @Test
    void anotherFabricUnderTheSameUriErasesNothing() throws IOException {
        visit(net(1, 2), this::count107);
        visit(net(5, 6), bench -> {
            bench.sweep();
            assertThat(bench.kinds()).containsExactly("subnet-changed");
        });
        visit(net(1, 2), this::assertTotalIs107);
    }

    @Test
    void theFindingsOfASubnetWaitWhileThePortLeadsToAnother() throws IOException {
        List<Instant> since = new ArrayList<>();
        Consumer<Bench> pull = bench -> {
            bench.control.plug(bench.guid(HOST), 1, false);
            bench.sweep();
            since.add(bench.only("link-down").since());
        };
        visit(net(1, 2, 3), bench -> {
            bench.sweep();
            pull.accept(bench);
        });
        visit(net(5, 6), Bench::sweep);
        visit(net(1, 2, 3), pull);

        assertThat(since).hasSize(2).containsOnly(since.get(0));
    }

    @Test
    void theTotalsOfANodeThatHasLeftGoAfterAYear() throws IOException {
        visit(net(1, 2), this::count107);
        visit(net(1, 3), bench -> {
            bench.fabric.advance(Duration.ofDays(366));
            bench.sweep();
        });
        visit(net(1, 2), bench -> {
            bench.sweep();
            assertThat(bench.total(HOST, 1, Counter.VL15_DROPPED)).isZero();
        });
    }

    @Test
    void forgettingDownCablesKeepsSilentNodesAndEveryTotal() {
        try (var bench = new Bench(folder)) {
            count107(bench);
            bench.control.plug(bench.guid(HOST), 1, false);
            bench.silence("leaf-02-01", true);
            bench.subnet.forgetDownCables();

            assertThat(bench.sweep().topology().nodes()).hasSize(35);
            assertThat(bench.kinds()).containsExactly("silent-node");
            bench.control.plug(bench.guid(HOST), 1, true);
            bench.silence("leaf-02-01", false);
            assertTotalIs107(bench);
        }
    }

    @Test
    void oneNodeCanBeForgottenWithItsTotals() {
        try (var bench = new Bench(folder)) {
            count107(bench);
            bench.control.plug(bench.guid(HOST), 1, false);
            bench.control.plug(bench.guid("host-00009"), 1, false);
            bench.subnet.forget(bench.guid(HOST));
            bench.sweep();

            assertThat(bench.only("link-down").far()).contains(bench.end("host-00009", 1));
            bench.control.plug(bench.guid(HOST), 1, true);
            bench.sweep();
            assertThat(bench.total(HOST, 1, Counter.VL15_DROPPED)).isEqualTo(7);
        }
    }

    @Test
    void nothingIsForgottenWhileTheLocalPortIsDown() {
        try (var bench = new Bench(folder)) {
            count107(bench);
            bench.control.plug(bench.guid("host-00001"), 1, false);
            bench.subnet.forgetMissing();

            assertThat(bench.sweep().topology().nodes()).hasSize(36);
            bench.control.plug(bench.guid("host-00001"), 1, true);
            assertTotalIs107(bench);
        }
    }

    private void count107(Bench bench) {
        bench.set(HOST, 1, Counter.VL15_DROPPED, 100);
        bench.sweep();
        bench.set(HOST, 1, Counter.VL15_DROPPED, 7);
        bench.sweep();
    }

    private void assertTotalIs107(Bench bench) {
        assertThat(bench.sweep().findings()).isEmpty();
        assertThat(bench.total(HOST, 1, Counter.VL15_DROPPED)).isEqualTo(107);
    }

    /** Opens a fabric with the state that earlier ones left, an hour after the last. */
    private void visit(String net, Consumer<Bench> visit) throws IOException {
        Path file = Files.writeString(folder.resolve("fabric.net"), net);
        try (var bench = new Bench("sim:" + file, folder.resolve("state"))) {
            bench.fabric.advance(Duration.ofHours(++visits));
            visit.accept(bench);
        }
    }

    /** A switch with these hosts, of which the first is the local one. The switch is named for it. */
    private static String net(int... hosts) {
        var adapters = new StringBuilder();
        var leaf = new StringBuilder("switchguid=0x%x\nSwitch 8 \"leaf\"\n".formatted(0x1000 + hosts[0]));
        for (int port = 1; port <= hosts.length; port++) {
            String name = "host-%05d".formatted(hosts[port - 1]);
            adapters.append(
                    "caguid=0x%x\nHca 1 \"%s\"\n[1] \"leaf\"[%d]\n\n".formatted(16 * hosts[port - 1], name, port));
            leaf.append("[%d] \"%s\"[1]\n".formatted(port, name));
        }
        return adapters.append(leaf).toString();
    }
}
