package org.madrigal.console.ib.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.counters.QueryErrorsCommand;
import org.madrigal.console.ib.internal.node.PortStateCommand;
import org.madrigal.console.ib.internal.node.SmInfoCommand;
import org.madrigal.console.ib.internal.node.SmpDumpCommand;
import org.madrigal.console.ib.internal.node.SmpQueryCommand;
import org.madrigal.console.ib.internal.routes.TraceCommand;
import org.madrigal.console.ib.internal.sa.SaQueryCommand;
import org.madrigal.console.ib.internal.topology.IbnetdiscoverCommand;
import org.madrigal.console.ib.internal.topology.LinkInfoCommand;
import org.madrigal.console.ib.internal.topology.NodeListCommand;
import org.madrigal.testkit.TestConsole;

/** The console has no services here, so a command that got as far as using one would fail for another reason. */
class ViewerTest {
    static List<Arguments> refusals() {
        return List.of(
                arguments(PortStateCommand.class, "1 1 lmc 2", "changing a port"),
                arguments(SmInfoCommand.class, "1 3", "setting SMInfo"),
                arguments(QueryErrorsCommand.class, "-K", "clearing counters"),
                arguments(IbnetdiscoverCommand.class, "--cache x", "naming a file"),
                arguments(IbnetdiscoverCommand.class, "--diff=x", "naming a file"),
                arguments(LinkInfoCommand.class, "--load x", "naming a file"),
                arguments(NodeListCommand.Hosts.class, "x", "naming a file"),
                arguments(QueryErrorsCommand.class, "--threshold-file x", "naming a file"),
                arguments(TraceCommand.class, "--ports-file x", "naming a file"),
                arguments(SmpQueryCommand.class, "--node-name-map x nd 1", "naming a file"),
                arguments(SmpQueryCommand.class, "-K pi 1", "showing keys"),
                arguments(PortStateCommand.class, "-K 1 0", "showing keys"),
                arguments(SaQueryCommand.class, "-K PIR", "showing keys"),
                arguments(SmpDumpCommand.class, "1 0x15", "showing bytes that can hold a key"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aViewerIsRefusedBeforeAnythingIsSentOrOpened(
            Class<? extends ConsoleCommand> command, String line, String deed) {
        assertThatThrownBy(() -> new TestConsole().asViewer().run(command, line))
                .hasMessageEndingWith(": " + deed + " needs the admin role");
    }
}
