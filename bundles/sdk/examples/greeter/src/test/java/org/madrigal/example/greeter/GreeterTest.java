package org.madrigal.example.greeter;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.osgi.framework.Version;

class GreeterTest {
    private static final Request<String> GREET = Request.of(
                    Mad.builder(MadClass.vendor(0x33, 0x02CAFE), Method.GET, 0x0010)
                            .build())
            .decoding(reply -> new String(reply.mad().data().toByteArray(), StandardCharsets.UTF_8).trim());

    @Test
    void itGreetsFromAnyNode() {
        try (TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new Greeter(Version.valueOf("1.0.0")))) {
            assertThat(fabric.call(GREET.to(fabric.lid("host-00007"))))
                    .isEqualTo("Greeting 1 from greeter 1.0.0 on host-00007");
        }
    }

    @Test
    void aRequestSentBetweenTwoVersionsGetsTheNextNumberFromTheSecond() {
        try (TestFabric fabric = TestFabric.open("sim:fat-tree?k=4")) {
            Request<String> greet = GREET.to(fabric.lid("host-00007"));
            try (Deployment first = fabric.deploy(new Greeter(Version.valueOf("1.0.0")))) {
                fabric.call(greet);
            }
            CompletableFuture<String> waiting = fabric.port().send(greet);
            fabric.settle();

            fabric.deploy(new Greeter(Version.valueOf("2.0.0")));

            assertThat(fabric.await(waiting)).startsWith("Greeting 2 from greeter 2.0.0");
        }
    }
}
