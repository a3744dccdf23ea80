package org.madrigal.itests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.testkit.TestFabric;
import org.madrigal.topology.Node;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** The examples of the manual that stand nowhere else. */
class ExamplesTest {
    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new Sma());

    private final MadPort port = fabric.port();

    @Test
    void aTypedRequest() {
        CompletableFuture<PortInfo> info = port.send(
                Request.get(PortInfo.TYPE).modifier(1).to(DirectedRoute.of(1)).within(Duration.ofMillis(200)));

        assertThat(fabric.await(info).state()).isEqualTo(PortState.ACTIVE);
    }

    @Test
    void aDiscovery() {
        Discovery discovery = new DirectedDiscovery();

        CompletableFuture<List<String>> switches = discovery
                .start(port, DiscoveryOptions.DEFAULT)
                .result()
                .thenApply(found -> found.topology().nodes(NodeType.SWITCH).stream()
                        .map(Node::name)
                        .toList());

        fabric.settle();

        assertThat(switches.join()).hasSize(20).contains("leaf-01-01");
    }

    @Test
    void aChainOfSends() {
        List<Completion> completions = new ArrayList<>();
        try (MadClient client = port.register(QpType.SMI, completions::add)) {
            MadClient.Posted posted = client.post(List.of(
                    new MadClient.Send(1, Request.get(NodeInfo.TYPE)),
                    new MadClient.Send(2, Request.get(NodeInfo.TYPE).to(DirectedRoute.of(1)))));
            fabric.advanceUntil(() -> completions.size() == posted.count());
        }

        assertThat(completions)
                .map(ending -> ending.id() + " " + ending.outcome())
                .containsExactlyInAnyOrder("1 ANSWERED", "2 ANSWERED");
    }
}
