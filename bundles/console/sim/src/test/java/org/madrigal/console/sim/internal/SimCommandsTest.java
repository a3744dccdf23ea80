package org.madrigal.console.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.console.CommandFailure;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.pm.Counter;

class SimCommandsTest {
    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    final FabricControl control = fabric.control();
    final TestConsole console = new TestConsole(fabric.platform(), fabric.port());

    @Test
    void faultsAddUpUntilTheyAreCleared() throws Exception {
        console.run(FaultCommand.class, "--loss 2 --delay 200us");
        console.run(FaultCommand.class, "--busy 100 --node host-00003");
        String shown = console.run(FaultCommand.class, "--reorder 0.5% --duplicate 3");

        assertThat(shown)
                .containsPattern("\\(all\\) +\\| +\\| 2% +\\| 3% +\\| 0.5% +\\| 0% +\\| 200us")
                .containsPattern("host-00003 +\\| 0x0200000000000040 \\| 0% .* 100% ");
        assertThat(control.faults().loss()).isEqualTo(2);

        console.run(FaultCommand.class, "--clear");
        assertThat(control.faults().isNone()).isTrue();
        assertThat(control.nodeFaults()).isEmpty();
    }

    @Test
    void aLinkIsPulledDegradedAndRepaired() throws Exception {
        String link = "leaf-01-01 port 3 <-> spine-01-01 port 1: ";

        assertThat(console.run(LinkCommand.class, "leaf-01-01 3 down")).isEqualTo(link + "down, cable pulled\n");
        assertThat(console.run(LinkCommand.class, "leaf-01-01 3 up --width 1X --speed edr"))
                .isEqualTo(link + "active, 1xEDR\n");
        assertThat(console.run(LinkCommand.class, "leaf-01-01 3 repair")).isEqualTo(link + "active, 4xHDR\n");
    }

    @Test
    void aCounterIsSetAndRisesWithTheClock() throws Exception {
        console.run(CounterCommand.class, "leaf-01-01 2 symbolerrorcounter 100 --rate 2.5");
        console.run(CounterCommand.class, "leaf-01-01 2 PortXmitData 18446744073709551615");
        fabric.advance(Duration.ofSeconds(10));

        JsonNode counters = json(CounterCommand.class, "leaf-01-01 2");
        assertThat(counters.get("SymbolErrorCounter").asInt()).isEqualTo(125);
        assertThat(counters.get("PortXmitData").bigIntegerValue()).hasToString("18446744073709551615");
    }

    @Test
    void faultsAndLinksAreReportedAsJson() throws Exception {
        assertThat(json(FaultCommand.class, "--delay 1.5ms").at("/0/delayNanos").asLong())
                .isEqualTo(1_500_000);
        assertThat(json(LinkCommand.class, "host-00002 1").at("/to/node").asText())
                .isEqualTo(control.find("leaf-01-01").toString());
    }

    @Test
    void badInputIsRefusedWithItsCauseAndChangesNothing() {
        assertRefused(FaultCommand.class, "--loss 5 --busy 101", "busy must be from 0 to 100 percent");
        assertRefused(FaultCommand.class, "--loss NaN", "loss must be from 0 to 100 percent");
        assertRefused(FaultCommand.class, "--loss some", "'some' is not a percentage");
        assertRefused(FaultCommand.class, "--loss 5 --node nobody", "no node with the name or GUID 'nobody'");
        assertRefused(LinkCommand.class, "leaf-01-01 9 down", "has ports 0 to 4, not 9");
        assertRefused(LinkCommand.class, "leaf-01-01 0 down", "port 0 has no cable");
        assertRefused(LinkCommand.class, "leaf-01-01 1 down --speed fast", "'fast' is not one of SDR,");
        assertRefused(CounterCommand.class, "leaf-01-01 1 Errors 5", "there is no counter 'Errors'");

        assertUntouched();
    }

    @Test
    void aViewerChangesNothing() {
        console.asViewer();

        assertRefused(FaultCommand.class, "--loss 5", "needs the admin role");
        assertRefused(LinkCommand.class, "leaf-01-01 1 down", "needs the admin role");
        assertRefused(CounterCommand.class, "leaf-01-01 1 LinkDownedCounter 5", "needs the admin role");
        assertUntouched();
    }

    @Test
    void tabOffersNodesActionsAndCounters() throws Exception {
        assertThat(console.candidates(FaultCommand.class, "<node>")).hasSize(36).contains("core-004");
        assertThat(console.candidates(LinkCommand.class, "<action>"))
                .containsExactly("down", "up", "init", "armed", "repair");
        assertThat(console.candidates(LinkCommand.class, "<speed>")).contains("FDR10", "XDR");
        assertThat(console.candidates(CounterCommand.class, "<counter>")).contains("PortXmitWait");
    }

    private void assertUntouched() {
        assertThat(control.faults().isNone()).isTrue();
        assertThat(control.counter(control.find("leaf-01-01"), 1, Counter.LINK_DOWNED))
                .isZero();
    }

    private void assertRefused(Class<? extends SimCommand> command, String arguments, String cause) {
        assertThatThrownBy(() -> console.run(command, arguments))
                .isInstanceOf(CommandFailure.class)
                .hasMessageContaining(cause);
    }

    private JsonNode json(Class<? extends SimCommand> command, String arguments) throws Exception {
        return new ObjectMapper().readTree(console.run(command, arguments + " --json"));
    }
}
