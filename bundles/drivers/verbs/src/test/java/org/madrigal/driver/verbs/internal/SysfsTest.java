package org.madrigal.driver.verbs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.api.LocalPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.driver.verbs.internal.host.ChosenPorts;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.work.LoopQueue;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;

class SysfsTest {
    private static final String NAME = "mlx5_0/1";
    private static final PortName PORT = new PortName("mlx5_0", 1);

    private FakeSysfs host;

    @BeforeEach
    void hostWithOnePort(@TempDir Path root) {
        host = new FakeSysfs(root).port(NAME, 7);
    }

    @Test
    void aPortIsReadWithItsPartitionsInTheOrderOfTheirIndexes() throws IOException {
        IntStream.range(1, 12).forEach(i -> host.set(NAME, "pkeys/" + i, "0x80%02x".formatted(i)));

        LocalPort local = host.set(NAME, "sm_sl", "3").sysfs().local(PORT, List.of(), null);

        assertThat(local.pKeys()).hasSize(12).startsWith(0xFFFF, 0x8001, 0x8002).endsWith(0x800B);
        assertThat(local.gid()).hasToString("fe80::2:c903:0:7");
        assertThat(local.lid()).isEqualTo(Lid.of(28));
        assertThat(local.smServiceLevel()).isEqualTo(3);
        assertThat(local.nodeName()).isEqualTo("host HCA-1");
    }

    @Test
    void aDeviceThatAnswersForItsCountersGetsNoAgentOfOurs() {
        host.set(NAME, "counters/port_xmit_packets", "12").set(NAME, "hw_counters/sent_pkts", "12");

        assertThat(host.sysfs().counters(PORT)).isEmpty();
    }

    @Test
    void oneWithNoAgentIsServedInWordsAndCanBeCleared() {
        host.set(NAME, "counters/port_xmit_packets", "N/A (no PMA)").set(NAME, "hw_counters/sent_bytes", "4000");
        CounterHardware counters = host.sysfs().counters(PORT).orElseThrow();

        assertThat(counters.read(1, Counter.XMIT_DATA)).isEqualTo(1000);
        counters.clear(1, Counter.XMIT_DATA);
        host.set(NAME, "hw_counters/sent_bytes", "4400");

        assertThat(counters.read(1, Counter.XMIT_DATA)).isEqualTo(100);
        assertThat(counters.keeps(Counter.XMIT_WAIT)).isFalse();
    }

    @Test
    void aNewLidSubnetManagerOrStateIsNoticedWithNoEventFromTheDevice() throws Exception {
        var wakePending = new Semaphore(0);
        var loopQueue = new LoopQueue(wakePending::release);
        Set<PortEvent> events = new HashSet<>();
        var latest = new AtomicReference<>(host.sysfs().local(PORT, List.of(), null));
        try (var watcher = new PortStatePoller(
                new ChosenPorts(null).select("", host.sysfs()),
                latest.get(),
                host.sysfs(),
                Optional::empty,
                loopQueue,
                (now, changes) -> {
                    latest.set(now);
                    events.addAll(changes);
                })) {
            host.set(NAME, "lid", "0x2a").set(NAME, "sm_lid", "0x9").set(NAME, "state", "3: ARMED");
            while (events.size() < 3 && wakePending.tryAcquire(1, TimeUnit.MINUTES)) {
                loopQueue.deliver();
            }
            assertThat(events).containsOnly(PortEvent.LID_CHANGED, PortEvent.SM_CHANGED, PortEvent.STATE_CHANGED);
            assertThat(latest.get().smLid()).isEqualTo(Lid.of(9));

            Files.move(host.folder("mlx5_0"), host.folder("renamed"));
            assertThat(wakePending.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
            assertThatThrownBy(loopQueue::deliver).hasMessageContaining("mlx5_0 was removed");
        }
    }
}
