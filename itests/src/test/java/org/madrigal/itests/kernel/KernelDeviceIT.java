package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.itests.kernel.Lab.OUR_PORT;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Lab.until;
import static org.madrigal.itests.kernel.Patterns.ONE_PACKET;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.status.PortReport;
import org.madrigal.itests.support.Child;
import org.madrigal.wire.Address;
import org.madrigal.wire.Method;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.smp.PortState;

@InGuest
class KernelDeviceIT {
    private static final String ADD_RXE0 = "rdma link add rxe0 type rxe netdev v0";

    @Test
    void removingTheDeviceFailsWhatIsPendingAndThePortComesBackWithIt(Lab lab) {
        Child server = lab.server("rxe1");
        lab.deploy(new Patterns(Method.GET));
        MadPort port = lab.open();
        QueuePair own = result(port.openQueuePair());
        Request<Received> unanswered = Patterns.request(Patterns.HARD_OF_HEARING, ONE_PACKET, 0);
        var pending = List.of(port.send(unanswered), port.send(unanswered.from(own)));
        server.awaitOutput("try 1\ntry 1\n");
        int descriptors = descriptors();

        lab.run("rdma link delete rxe0");
        try {
            assertThat(pending)
                    .allSatisfy(request -> assertThatThrownBy(() -> result(request))
                            .isInstanceOfSatisfying(
                                    MadException.class,
                                    e -> assertThat(e.reason()).isEqualTo(MadException.Reason.PORT_DOWN))
                            .hasMessageContaining("rxe0 was removed"));
            assertThat(own.isOpen()).isFalse();
            until("the report", () -> lab.report(OUR_PORT).problem().orElse("").contains("there is no port rxe0/1"));
        } finally {
            lab.run(ADD_RXE0);
        }
        until(
                "the port",
                () -> port.local()
                        .filter(local -> local.gid().equals(Lab.OUR_GID))
                        .isPresent());

        assertThat(lab.report(OUR_PORT).opens()).isEqualTo(2);
        result(port.send(Patterns.small()));
        result(port.send(Patterns.small().from(result(port.openQueuePair()))));
        assertThat(lab.client(1, Method.GET, ONE_PACKET, ONE_PACKET, 1).finish().successfulOutput())
                .isEqualTo("1 answered by QP 1\n");
        assertThat(descriptors()).isEqualTo(descriptors);
    }

    @Test
    void aHundredOpensAndClosesLeakNoDescriptorThreadOrClaim(Lab lab) {
        lab.server("rxe1");
        lab.deploy(new Patterns(Method.GET));
        Runnable cycle = () -> {
            MadPort port = lab.open();
            result(port.send(Patterns.small().from(result(port.openQueuePair()))));
            lab.close(OUR_PORT);
        };
        cycle.run();
        int descriptors = descriptors();

        IntStream.range(0, 100).forEach(i -> cycle.run());

        assertThat(descriptors()).isEqualTo(descriptors);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("madrigal-rxe0"));
        assertThat(lab.agents())
                .singleElement()
                .satisfies(agent -> assertThat(agent.problem()).isEmpty());
        assertThat(lab.run("rdma resource show rxe0")).contains("qp 1 ", "mr 0 ", "ctx 0 ");
    }

    @Test
    void changesOfStateAndDescriptionAreNoticed(Lab lab) throws IOException {
        MadPort port = lab.open();
        List<PortEvent> events = lab.events();
        Path description = Path.of("/sys/class/infiniband/rxe0/node_desc");

        lab.run("ip link set v0 down");
        lab.afterwards(() -> lab.run("ip neigh replace fe80::ff:fe00:2 lladdr 02:00:00:00:00:02 dev v0 nud permanent"));
        try {
            until("the port going down", () -> events.contains(PortEvent.STATE_CHANGED));
            assertThat(port.local().orElseThrow().state()).isEqualTo(PortState.DOWN);
        } finally {
            lab.run("ip link set v0 up");
        }
        until(
                "the port coming up",
                () -> port.local()
                        .filter(local ->
                                local.state() == PortState.ACTIVE && local.gid().equals(Lab.OUR_GID))
                        .isPresent());

        Files.writeString(description, "guest HCA-1");
        until("the new name", () -> port.local().orElseThrow().nodeName().equals("guest HCA-1"));
        assertThat(lab.report(OUR_PORT).opens()).isEqualTo(1);
    }

    @Test
    void aRocePortIsNeverChosenUnlessItIsNamed(Lab lab) {
        assertThat(lab.configure("verbs:").problem().orElseThrow())
                .contains("no InfiniBand port is active", "rxe0/1 (Ethernet, active); rxe1/1 (Ethernet, active)");
        assertThat(lab.open("verbs:rxe1").local().orElseThrow().gid())
                .isEqualTo(Lab.PEER.grh().remote());
    }

    @Test
    void aMissingModuleIsNamedAndThePortOpensOnceItIsLoaded(Lab lab) {
        lab.run("rmmod ib_umad");
        try {
            assertThat(lab.configure(OUR_PORT).problem().orElseThrow()).contains("run 'modprobe ib_umad'");
        } finally {
            lab.run("insmod /modules/ib_umad.ko");
        }
        until("the port", () -> lab.report(OUR_PORT).state() == PortReport.State.OPEN);
    }

    @Test
    void thePerformanceAgentServesTheKernelsCounters(Lab lab) throws IOException {
        lab.deploy(
                new Pma(),
                Map.of(Serves.PORTS, Pma.class.getAnnotation(Serves.class).ports()));
        lab.open();
        MadPort asker = lab.open("verbs:rxe1/1");
        Address pma = Address.gsi(Lab.OUR_GID);
        var selector = PortCountersExtended.TYPE.zero().with(PortCountersExtended.PORT_SELECT, 1);
        Request<PortCountersExtended> read = Request.get(selector).to(pma).within(Lab.PATIENCE);
        Path counters = Path.of("/sys/class/infiniband/rxe0/ports/1/hw_counters");
        Files.writeString(counters.resolve("lifespan"), "0");
        result(asker.send(read));

        long received = result(asker.send(read)).get(PortCountersExtended.RCV_PACKETS);
        assertThat(received + "\n").isEqualTo(Files.readString(counters.resolve("rcvd_pkts")));

        var clear = selector.with(PortCountersExtended.COUNTER_SELECT, Counter.RCV_PACKETS.extendedSelect());
        result(asker.send(Request.set(clear).to(pma).within(Lab.PATIENCE)));
        assertThat(result(asker.send(read)).get(PortCountersExtended.RCV_PACKETS))
                .isEqualTo(1);
    }

    /** Those of devices and events. The JVM's jars, pipes and files come and go by themselves. */
    private static int descriptors() {
        int count = 0;
        for (File fd : new File("/proc/self/fd").listFiles()) {
            try {
                String target = Files.readSymbolicLink(fd.toPath()).toString();
                count += target.matches("(/dev/infiniband|anon_inode|socket).*") ? 1 : 0;
            } catch (IOException closedSinceTheListing) {
                continue;
            }
        }
        return count;
    }
}
