package org.madrigal.agent.cc.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.client.cc.CaCongestionSetting;
import org.madrigal.client.cc.CongestionClient;
import org.madrigal.client.cc.CongestionControlTable;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.client.cc.SwitchCongestionSetting;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Address;

class CongestionAgentTest {
    private static final long KEY = 0x5ec2e7;
    private static final String HOST = "host-00007";
    private static final String LEAF = "leaf-01-01";

    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    private final Deployment first = fabric.deploy(new CongestionAgent(fabric.clock()::nanoTime));

    @Test
    void withoutTheKeyASetIsDroppedAndCountedWhileAGetIsAnswered() {
        protect(0, 0);

        assertThatThrownBy(() -> fabric.await(client(HOST, 1).set(CaCongestionSetting.TYPE.zero())))
                .hasMessageContaining("no answer");
        assertThat(keyInfo(0).get(CongestionKeyInfo.VIOLATIONS)).isOne();
        assertThat(fabric.await(client("host-00008", 1).set(CaCongestionSetting.TYPE.zero())))
                .isNotNull();
    }

    @Test
    void theProtectBitGuardsGetsUntilTheLeaseRunsOut() {
        protect(1, 60);

        assertThatThrownBy(() -> keyInfo(0)).hasMessageContaining("no answer");
        fabric.advance(Duration.ofSeconds(50));
        keyInfo(KEY);
        fabric.advance(Duration.ofSeconds(50));
        assertThatThrownBy(() -> keyInfo(0))
                .as("the right key stopped the lease")
                .hasMessageContaining("no answer");
        fabric.advance(Duration.ofSeconds(60));

        assertThat(keyInfo(0).get(CongestionKeyInfo.KEY)).isEqualTo(KEY);
    }

    @Test
    void aSetChangesOnlyWhatItsControlMapNames() {
        SwitchCongestionSetting all = SwitchCongestionSetting.TYPE
                .zero()
                .toSetTemplate()
                .with(SwitchCongestionSetting.THRESHOLD, 9)
                .with(SwitchCongestionSetting.MARKING_RATE, 7);
        fabric.await(client(LEAF, 0).set(all));

        SwitchCongestionSetting now = fabric.await(client(LEAF, 0)
                .set(SwitchCongestionSetting.TYPE.zero().with(SwitchCongestionSetting.CONTROL_MAP, 0x10)));

        assertThat(now.get(SwitchCongestionSetting.THRESHOLD)).isEqualTo(9);
        assertThat(now.get(SwitchCongestionSetting.MARKING_RATE)).isZero();
    }

    @Test
    void whatANodeDoesNotHaveIsRefused() {
        CongestionControlTable empty = CongestionControlTable.TYPE.zero();

        assertThatThrownBy(() -> fabric.await(client(LEAF, 0).table())).hasMessageContaining("0x000c");
        assertThatThrownBy(() -> fabric.await(client(HOST, 0).portSetting(1))).hasMessageContaining("0x000c");
        assertThatThrownBy(() -> fabric.await(client(LEAF, 0).portSetting(32))).hasMessageContaining("0x001c");
        assertThatThrownBy(() -> fabric.await(client(HOST, 0).setTableBlock(2, empty)))
                .hasMessageContaining("0x001c");
        assertThatThrownBy(() -> fabric.await(client(HOST, 0).set(empty.with(CongestionControlTable.LIMIT, 128))))
                .hasMessageContaining("0x001c");
    }

    @Test
    void theNextVersionHasTheSettingsAndTheKey() {
        CongestionControlTable.Entry delay =
                CongestionControlTable.Entry.TYPE.zero().with(CongestionControlTable.Entry.MULTIPLIER, 99);
        fabric.await(client(HOST, 0)
                .setTableBlock(
                        1,
                        CongestionControlTable.TYPE
                                .zero()
                                .with(CongestionControlTable.LIMIT, 64)
                                .with(CongestionControlTable.ENTRIES.get(0), delay)));
        protect(1, 0);

        first.close();
        fabric.deploy(new CongestionAgent(fabric.clock()::nanoTime));

        assertThat(fabric.await(client(HOST, KEY).table())).hasSize(65).endsWith(delay);
        assertThatThrownBy(() -> keyInfo(0)).hasMessageContaining("no answer");
    }

    private void protect(int bit, int leaseSeconds) {
        fabric.await(client(HOST, 0)
                .set(CongestionKeyInfo.TYPE
                        .zero()
                        .with(CongestionKeyInfo.KEY, KEY)
                        .with(CongestionKeyInfo.PROTECT, bit)
                        .with(CongestionKeyInfo.LEASE_PERIOD, leaseSeconds)));
    }

    private CongestionKeyInfo keyInfo(long key) {
        return fabric.await(client(HOST, key).get(CongestionKeyInfo.TYPE));
    }

    private CongestionClient client(String node, long key) {
        return new CongestionClient(fabric.port(), Address.gsi(fabric.lid(node)), key);
    }
}
