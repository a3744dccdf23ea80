package org.madrigal.console.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

class AgentsCommandTest {
    private static final MadClass VENDOR = MadClass.vendor(0x33, 0x02CAFE);

    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    private final TestConsole console = new TestConsole(fabric.platform());

    @Test
    void itShowsWhoShadowsAClaimAndWhatAnAgentThrew() throws Exception {
        MadAgent quiet = () -> Routes.of(VENDOR).onGet(1, exchange -> {});
        MadAgent faulty = () -> Routes.of(VENDOR).on(Method.GET, exchange -> {
            throw new IOException("disk\u001b[2J full");
        });
        fabric.deploy(quiet, Map.of(Serves.NAME, "quiet"));
        fabric.deploy(faulty, Map.of(Serves.NAME, "faulty", "service.ranking", 1));

        fabric.port()
                .send(Request.of(Mad.builder(VENDOR, Method.GET, 1).build()).to(fabric.lid("host-00007")));
        fabric.settle();

        assertThat(console.run(AgentsCommand.class, ""))
                .containsPattern("faulty .*\\| 1 +\\| 1 +\\| 0 +\\| 0")
                .contains("threw disk [2J full", "quiet: 0x33/0x02cafe Get(0x0001) is shadowed by faulty");
    }
}
