package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Patterns.ONE_PACKET;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadPort;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.itests.support.Child;
import org.madrigal.wire.Method;

/** On QP1 both ends are the kernel's RMPP. On a verbs queue pair ours faces the kernel's. */
@InGuest
class KernelRmppIT {
    private static final int MIB = 1 << 20;

    /** A MiB is 4,855 segments, so each transfer loses two. */
    private static final int DROP_EVERY = 2000;

    @Test
    void aMebibyteGoesEachWayAndDoubleSidedOnUmad(Lab lab) {
        transferEveryWay(lab, false);
    }

    @Test
    void aMebibyteGoesEachWayAndDoubleSidedOnAVerbsQueuePair(Lab lab) {
        transferEveryWay(lab, true);
    }

    @Test
    void umadTransfersSurviveDroppedPackets(Lab lab) {
        withLoss(lab, () -> transferEveryWay(lab, false));
    }

    @Test
    void verbsTransfersSurviveDroppedPackets(Lab lab) {
        withLoss(lab, () -> transferEveryWay(lab, true));
    }

    private static void transferEveryWay(Lab lab, boolean onVerbs) {
        Child server = lab.server("rxe1");
        // It claims Set alone, though the ACKs of its responses come as Gets.
        var agent = new Patterns(Method.SET);
        lab.deploy(agent);
        MadPort port = lab.open();
        QueuePair own = onVerbs ? result(port.openQueuePair()) : null;
        int qp = onVerbs ? own.number() : 1;

        for (Sizes sizes : List.of(new Sizes(MIB, ONE_PACKET), new Sizes(ONE_PACKET, MIB), new Sizes(MIB, MIB))) {
            Request<Received> request = Patterns.request(Patterns.EXCHANGE, sizes.request, sizes.response);
            Received response = result(port.send(onVerbs ? request.from(own) : request));
            assertThat(response.localQp()).isEqualTo(qp);
            assertThat(response.mad().data()).as("the answer to our %s", sizes).isEqualTo(Patterns.of(sizes.response));
        }
        assertThat(server.out()).isEqualTo("serving\n" + ("got " + MIB + " bytes from QP " + qp + "\n").repeat(2));

        assertThat(lab.client(qp, Method.SET, MIB, MIB, 1).finish().successfulOutput())
                .isEqualTo("1 answered by QP " + qp + "\n");
        assertThat(agent.served).singleElement().satisfies(request -> {
            assertThat(request.mad().data().length()).isEqualTo(MIB);
            assertThat(request.localQp()).isEqualTo(qp);
        });

        long packets = lab.report(Lab.OUR_PORT).traffic().counters().get("packets-sent");
        assertThat(packets > MIB / ONE_PACKET)
                .as("whether we made the segments")
                .isEqualTo(onVerbs);
    }

    /** Packets are dropped as they come in, where their sender cannot tell. */
    private static void withLoss(Lab lab, Runnable transfers) {
        List<String> links = List.of("v0", "v1");
        for (String link : links) {
            lab.run("tc qdisc add dev " + link + " ingress");
            lab.afterwards(() -> lab.run("tc qdisc del dev " + link + " ingress"));
            lab.run("tc filter add dev " + link + " ingress matchall action pass random determ drop " + DROP_EVERY);
        }
        transfers.run();
        for (String link : links) {
            Matcher dropped =
                    Pattern.compile("dropped (\\d+)").matcher(lab.run("tc -s filter show dev " + link + " ingress"));
            assertThat(dropped.find()).isTrue();
            assertThat(Integer.parseInt(dropped.group(1)))
                    .as("packets dropped on " + link)
                    .isGreaterThanOrEqualTo(6);
        }
    }

    private record Sizes(int request, int response) {}
}
