package org.madrigal.agent.sma.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

class MKeyTest extends SmaTestBase {
    private static final long KEY = 0xFEDC_BA98_7654_3210L;

    MKeyTest() {
        super("");
    }

    @ParameterizedTest
    @CsvSource({"0, true", "1, false"})
    void belowLevelTwoAnyoneMayGetAndAtLevelOneTheKeyIsHidden(int level, boolean shown) {
        protect(level, 0);

        assertThat(get(HOST, PortInfo.TYPE, 1).get(PortInfo.M_KEY)).isEqualTo(shown ? KEY : 0);
        assertThat(withKey().get(PortInfo.M_KEY)).isEqualTo(KEY);
        assertThat(withKey().get(PortInfo.M_KEY_VIOLATIONS)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void fromLevelTwoAGetWithoutTheKeyIsDroppedAndCounted(int level) {
        protect(level, 0);

        assertSilence(Request.get(NodeInfo.TYPE));
        assertThat(withKey().get(PortInfo.M_KEY_VIOLATIONS)).isOne();
        assertThat(fabric.drops()).containsEntry("m-key-violation", 1L);
    }

    @Test
    void aSetNeedsTheKeyAtEveryLevelAndCanClearTheCount() {
        protect(0, 0);
        PortInfo settings = withKey().with(PortInfo.STATE, 0).with(PortInfo.PHYSICAL_STATE, 0);

        assertSilence(Request.set(settings.with(PortInfo.SM_SL, 3)).key(KEY + 1));
        assertThat(withKey().get(PortInfo.SM_SL)).isZero();
        assertThat(withKey().get(PortInfo.M_KEY_VIOLATIONS)).isOne();
        assertThat(fabric.call(Request.set(settings).key(KEY).to(HOST)).get(PortInfo.M_KEY_VIOLATIONS))
                .isZero();
    }

    @Test
    void theLeaseRunsFromTheFirstViolationAndThenUncoversTheKey() {
        protect(2, 60);
        fabric.advance(Duration.ofMinutes(10));

        assertSilence(Request.get(NodeInfo.TYPE));
        fabric.advance(Duration.ofSeconds(58));
        assertSilence(Request.get(NodeInfo.TYPE));

        assertThat(get(HOST, PortInfo.TYPE, 1).get(PortInfo.M_KEY)).isEqualTo(KEY);
    }

    @Test
    void theRightKeyStopsTheLease() {
        protect(2, 60);
        assertSilence(Request.get(NodeInfo.TYPE));
        withKey();

        fabric.advance(Duration.ofMinutes(10));
        assertSilence(Request.get(NodeInfo.TYPE));
    }

    @Test
    void aLeaseOfZeroNeverRunsOut() {
        protect(2, 0);
        assertSilence(Request.get(NodeInfo.TYPE));

        fabric.advance(Duration.ofDays(2));
        assertSilence(Request.get(NodeInfo.TYPE));
    }

    @Test
    void aProtectedSwitchGuardsAllItsPortsButPassesOnDirectedRoutes() {
        change(LEAF, 0, port -> port.set(PortInfo.M_KEY, KEY).set(PortInfo.M_KEY_PROTECT_BITS, 2));

        assertThatThrownBy(() -> get(LEAF, PortInfo.TYPE, 3)).isInstanceOf(MadException.class);
        assertThat(get(HOST, NodeDescription.TYPE, 0).text()).isEqualTo("host-00002");
    }

    private void protect(int level, int lease) {
        change(
                HOST,
                1,
                port -> port.set(PortInfo.M_KEY, KEY)
                        .set(PortInfo.M_KEY_PROTECT_BITS, level)
                        .set(PortInfo.M_KEY_LEASE_PERIOD, lease));
    }

    private PortInfo withKey() {
        return fabric.call(Request.get(PortInfo.TYPE).key(KEY).to(HOST));
    }

    /** Takes a second. */
    private void assertSilence(Request<?> request) {
        assertThatThrownBy(() -> fabric.call(request.to(HOST).retries(0)))
                .isInstanceOfSatisfying(
                        MadException.class, e -> assertThat(e.reason()).isEqualTo(MadException.Reason.TIMED_OUT));
    }
}
