package org.madrigal.console.ib.internal.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.testkit.TestConsole;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;

class PerfQueryCommandTest {
    @ParameterizedTest
    @ValueSource(strings = {"-r 1 1", "-R", "-xr 1 1", "1 1 -aR", "--reset_after_read 1", "--reset 1", "--Res 1"})
    void aResetNeedsTheAdminRoleHoweverItIsSpelt(String line) {
        assertThatThrownBy(() -> new TestConsole().asViewer().run(PerfQueryCommand.class, line))
                .hasMessage("ib:perfquery: resetting counters needs the admin role");
    }

    @ParameterizedTest
    @CsvSource({"-R 1 1 0x100000000, at most 32 bits", "1 9-1, ends before it starts", "1 1-256, from 0 to 255"})
    void aBadMaskOrPortIsRefusedBeforeAnythingIsSent(String line, String cause) {
        assertThatThrownBy(() -> new TestConsole().run(PerfQueryCommand.class, line))
                .hasMessageContaining(cause);
    }

    @Test
    void readingNeedsNoRoleButAPlatform() {
        assertThatThrownBy(() -> new TestConsole().asViewer().run(PerfQueryCommand.class, "1 1"))
                .hasMessageContaining("the Platform service is not running");
    }

    @Test
    void countersThatTheAgentLacksAreInTheStockTextButNotInJson() {
        var text = new CounterText(new PmCapabilities(0x0400, 0x2), "Lid 1 port 1");

        Answer basic = text.of(PortCounters.TYPE.zero().with(PortCounters.XMIT_WAIT, 5));
        Answer extended = text.of(PortCountersExtended.TYPE.zero().with(PortCountersExtended.LINK_DOWNED, -1));

        assertThat(basic.text()).endsWith("PortXmitWait:....................0\n");
        assertThat(basic.data()).doesNotContainKeys("PortXmitWait", "QP1Dropped");
        assertThat(extended.text())
                .contains("(CapMask: 0x400 CapMask2: 0x0000002)", "CounterSelect2:..................0x00000000\n")
                .doesNotContain("Unicast");
        assertThat(extended.data().get("LinkDownedCounter")).hasToString("18446744073709551615");
    }
}
