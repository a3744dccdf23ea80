package org.madrigal.console.cc.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.agent.cc.internal.CongestionAgent;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.subnet.TestSubnet;

/** What the comparison with the stock tools leaves out. */
class CcCommandsTest {
    @AutoClose
    private final TestSubnet subnet = TestSubnet.open("sim:fat-tree?k=4", new CongestionAgent());

    private final TestConsole admin = subnet.console();
    private final TestConsole viewer = subnet.console().asViewer();

    @Test
    void aViewerReadsButSetsNothingAndSeesNoKey() throws InterruptedException {
        admin.run(ConfigCommand.class, "CK host-00007 0x5ec2e7 0 0 0");

        assertThat(viewer.run(QueryCommand.class, "CK host-00007")).contains("<not displayed>");
        assertThat(viewer.run(QueryCommand.class, "CK host-00007 --json"))
                .contains("CC_KeyProtectBit")
                .doesNotContain("5ec2e7");
        assertThatThrownBy(() -> viewer.run(QueryCommand.class, "-K CK host-00007"))
                .hasMessageContaining("admin role");
        assertThatThrownBy(() -> viewer.run(ConfigCommand.class, "CK host-00008 1 0 0 0"))
                .hasMessageContaining("admin role");
        assertThat(admin.run(QueryCommand.class, "-K CK host-00007")).contains("0x00000000005ec2e7");
        assertThatThrownBy(() -> admin.run(ConfigCommand.class, "CS host-00007 0 1 2 3 4 5"))
                .hasMessageEndingWith("a missing or wrong CC_Key would explain that too");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CI 2                              | operation 'CI' is not supported; there are CongestionKeyInfo (CK),
            CS 2 0 1 2                        | and got 3 values
            CS 2 0 1 2 256 4 5                | CCTI_Increase must be 0 to 255, not 256
            SS leaf-01-01 1 g 0 0 0 0 0:0 0   | a mask of ports has 1 to 64 hexadecimal digits
            SS leaf-01-01 1 1 0 0 0 0 4:0 0   | CCT_Shift must be 0 to 3, not 4
            SP leaf-01-01 5 1 0 0 0 0         | the switch has ports 0 to 4, not 5
            SP host-00002 1 1 0 0 0 0         | LID 2 is not a switch
            CT 2 5 0 0:1 0:2                  | the limit must be that of the last entry given, 1, not 5
            CT 2 1 0 0:1 2                    | a delay is written <shift>:<multiplier>, not 2
            """)
    void aMistakeIsNamed(String arguments, String message) {
        assertThatThrownBy(() -> admin.run(ConfigCommand.class, arguments)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ibccconfig CS 3 0 1 2 3 4 5                 | ibccconfig CS 3 0 1 2 3 4 5
            ib:ibccconfig ck 3 0x5ec2e7 1 0 0; echo 1   | ib:ibccconfig ***; echo 1
            ibccconfig CongestionKeyinf 3 5 1 0 0       | ibccconfig ***
            ibccquery CK 3                              | ibccquery CK 3
            """)
    void theHistoryHasNoKey(String typed, String kept) {
        assertThat(new CcKeyMask().filter(typed)).hasToString(kept);
    }
}
