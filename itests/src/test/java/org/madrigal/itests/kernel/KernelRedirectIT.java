package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Lab.until;
import static org.madrigal.itests.kernel.Patterns.ONE_PACKET;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.itests.support.Child;
import org.madrigal.redirect.internal.RedirectHandlers;
import org.madrigal.runtime.internal.time.ThreadLoop;
import org.madrigal.wire.Method;

@InGuest
class KernelRedirectIT {
    @Test
    void theCProgramIsRedirectedFromQp1ToOurVerbsQueuePairAndAnsweredThere(Lab lab) {
        var agent = new Patterns(Method.GET);
        lab.deploy(agent);
        new RedirectHandlers(lab::deploy, new ThreadLoop("redirect")).addAgent(agent, Map.of());
        lab.open();

        String output = lab.client(1, Method.GET, ONE_PACKET, 5000, 20).finish().successfulOutput();

        int qp = agent.served.element().localQp();
        assertThat(qp).isGreaterThan(1);
        assertThat(agent.served).hasSize(20).allMatch(request -> request.localQp() == qp);
        assertThat(output).isEqualTo("redirected by QP 1 to QP " + qp + "\n20 answered by QP " + qp + "\n");
    }

    @Test
    void ourClientFollowsTheCProgramsRedirectAndRemembersIt(Lab lab) {
        Child server = lab.server("rxe1");
        MadPort port = lab.open();
        Request<Received> request = Patterns.request(Patterns.ELSEWHERE, ONE_PACKET, 0);

        Received first = result(port.send(request));
        Received second = result(port.send(request));

        assertThat(List.of(first.mad().data(), second.mad().data())).containsOnly(Patterns.of(ONE_PACKET));
        assertThat(first.source().qp()).isGreaterThan(1);
        assertThat(server.out())
                .isEqualTo("serving\nredirected\n"
                        + ("served on QP " + first.source().qp() + "\n").repeat(2));
    }

    @Test
    void aVerbsQueuePairOutlivesDatagramsThatAreNoMads(Lab lab) {
        lab.deploy(new Patterns(Method.GET));
        int qp = result(lab.open().openQueuePair()).number();

        for (int length : List.of(100, 1000)) {
            lab.run("/tests/mad-peer junk rxe1 " + Lab.OUR_GID + " " + qp + " " + length);
        }
        until(
                "both being counted",
                () -> lab.report(Lab.OUR_PORT).traffic().drops().values().stream()
                                .mapToLong(Long::longValue)
                                .sum()
                        == 2);

        assertThat(lab.client(qp, Method.GET, ONE_PACKET, ONE_PACKET, 3)
                        .finish()
                        .successfulOutput())
                .isEqualTo("3 answered by QP " + qp + "\n");
    }
}
