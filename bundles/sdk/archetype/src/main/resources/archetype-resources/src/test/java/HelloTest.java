package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.testkit.TestFabric;
import org.madrigal.testkit.subnet.TestSubnet;

class HelloTest {
    /** Sixteen hosts and twenty switches, with the agent on each. */
    @AutoClose
    private final TestSubnet subnet = TestSubnet.open("sim:fat-tree?k=4", new HelloAgent(), new LastLinkCheck());

    private final TestFabric fabric = subnet.fabric();

    @Test
    void aNodeAnswersWithItsOwnName() {
        Greeting greeting = fabric.call(Request.get(Greeting.TYPE).to(fabric.lid("host-00007")));

        assertEquals("Hello from host-00007", greeting.get(Greeting.TEXT));
    }

    @Test
    void aSetIsRefused() {
        Request<Greeting> set = Request.set(Greeting.TYPE.zero()).to(fabric.lid("host-00007"));

        assertEquals(MadException.Reason.STATUS, assertThrows(MadException.class, () -> fabric.call(set)).reason());
    }

    @Test
    void theCommandTakesAName() throws InterruptedException {
        assertEquals("Hello from leaf-01-01\n", subnet.console().run(new HelloCommand(), "leaf-01-01"));
    }

    @Test
    void aSwitchWithOneLinkLeftIsAFinding() {
        for (int port = 1; port <= 3; port++) {
            fabric.control().plug(fabric.control().find("leaf-02-01"), port, false);
        }

        List<String> found = subnet.sweep().findings().stream()
                .map(finding -> finding.rule().kind() + " " + finding.near().name())
                .toList();

        assertEquals(List.of("last-link leaf-02-01"), found);
    }
}
