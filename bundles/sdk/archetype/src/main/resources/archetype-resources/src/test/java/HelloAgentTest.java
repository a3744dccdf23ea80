package ${package};

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;

class HelloAgentTest {
    /** Sixteen hosts and twenty switches, with the agent on each. */
    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new HelloAgent());

    @Test
    void eachNodeAnswersWithItsOwnName() {
        assertEquals("Hello from host-00007", ask(Method.GET, "host-00007"));
        assertEquals("Hello from leaf-01-01", ask(Method.GET, "leaf-01-01"));
    }

    @Test
    void aSetIsRefused() {
        MadException failure = assertThrows(MadException.class, () -> ask(Method.SET, "host-00007"));

        assertEquals(MadException.Reason.STATUS, failure.reason());
    }

    private String ask(Method method, String node) {
        Mad request = Mad.builder(HelloAgent.CLASS, method, HelloAgent.HELLO).build();
        return fabric.call(Request.of(request)
                .to(fabric.lid(node))
                .decoding(reply -> new String(reply.mad().data().toByteArray(), UTF_8).trim()));
    }
}
