package org.madrigal.console.fabric.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Subnet;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.TestFabric;
import org.madrigal.topology.internal.plan.PlanKeeper;

class FabricCommandsTest {
    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    final List<String> calls = new ArrayList<>();
    final Subnet subnet = (Subnet) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Subnet.class, PlanKeeper.class},
            (proxy, method, arguments) -> switch (method.getName()) {
                case "uri" -> fabric.port().uri();
                case "warnings" -> List.of("a file is damaged");
                case "savedPlan" -> Optional.empty();
                default -> {
                    calls.add(method.getName());
                    yield null;
                }
            });
    final TestConsole console = new TestConsole(fabric.platform(), (Monitor) () -> List.of(subnet));

    @Test
    void aViewerCanSeeThePlanButChangeNothing() throws Exception {
        console.asViewer();

        assertThat(console.run(PlanCommand.class, "")).isEqualTo("No plan is saved\n");
        for (String arguments : List.of("save", "save cluster.topo", "delete")) {
            assertThatThrownBy(() -> console.run(PlanCommand.class, arguments))
                    .hasMessageEndingWith("needs the admin role");
        }
        assertThatThrownBy(() -> console.run(SweepCommand.class, "--forget"))
                .hasMessageEndingWith("needs the admin role");
        Map<Class<? extends MonitorCommand>, String> muting = Map.of(
                MuteCommand.class,
                "--kind congestion --for 1h --reason x",
                UnmuteCommand.class,
                "1",
                AcceptCommand.class,
                "leaf 1 --reason x");
        muting.forEach((command, arguments) ->
                assertThatThrownBy(() -> console.run(command, arguments)).hasMessageEndingWith("needs the admin role"));
        assertThat(calls).isEmpty();
    }

    @Test
    void aFileThatCannotBeReadLeavesThePlanAlone() {
        assertThatThrownBy(() -> console.run(PlanCommand.class, "save absent.topo"))
                .hasMessageContaining(Path.of("absent.topo").toAbsolutePath().toString());
        assertThat(calls).isEmpty();
    }

    @Test
    void theMonitorsWarningsStayOutOfTheJson() throws Exception {
        assertThat(console.run(PlanCommand.class, "--json"))
                .contains("\"saved\" : false")
                .doesNotContain("damaged");
        assertThat(console.errors()).isEqualTo("a file is damaged\n");
    }
}
