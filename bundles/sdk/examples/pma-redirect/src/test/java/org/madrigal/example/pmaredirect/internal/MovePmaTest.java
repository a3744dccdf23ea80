package org.madrigal.example.pmaredirect.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.api.Request;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.PortCounters;

class MovePmaTest {
    private static final int IN_FLIGHT = 16;

    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4&delay=5ms");

    private final Set<Integer> answeringQps = new HashSet<>();
    private final List<Throwable> failures = new ArrayList<>();
    private boolean loaded = true;

    @Test
    void thePmaMovesIsUpdatedAndMovesBackUnderLoadWithNoRequestLost() {
        Deployment pma = fabric.deploy(new Pma());
        Lid host = fabric.lid("host-00007");
        for (int i = 0; i < IN_FLIGHT; i++) {
            keepAsking(host);
        }
        assertThat(qpsThatAnswerAfter(Duration.ZERO)).containsExactly(1);

        Deployment move = fabric.deploy(new MovePma());
        Set<Integer> own = qpsThatAnswerAfter(Duration.ofSeconds(1));
        assertThat(own).hasSize(1).doesNotContain(1);

        pma.close();
        fabric.advance(Duration.ofMillis(300));
        fabric.deploy(new Pma());
        assertThat(qpsThatAnswerAfter(Duration.ZERO)).isEqualTo(own);

        move.close();
        assertThat(qpsThatAnswerAfter(Duration.ofSeconds(11))).containsExactly(1);
        assertThat(qpsThatAnswerAfter(Duration.ofMinutes(1))).containsExactly(1);

        assertThat(failures).isEmpty();
        loaded = false;
    }

    private Set<Integer> qpsThatAnswerAfter(Duration wait) {
        fabric.advance(wait);
        answeringQps.clear();
        fabric.advance(Duration.ofSeconds(1));
        return Set.copyOf(answeringQps);
    }

    private void keepAsking(Lid host) {
        Request<Integer> counters = Request.get(PortCounters.ofPort(1))
                .to(host)
                .retries(0)
                .decoding(response -> response.source().qp());
        fabric.port().send(counters).whenComplete((qp, failure) -> {
            if (failure != null) {
                failures.add(failure);
            } else if (loaded) {
                answeringQps.add(qp);
                keepAsking(host);
            }
        });
    }
}
