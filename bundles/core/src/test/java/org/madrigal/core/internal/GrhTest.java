package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.PEER;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.driver.Outbound;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.smp.NodeInfo;

/** A port that must send a global route header. */
class GrhTest {
    private static final Gid FIRST = Gid.parse("fe80::11");
    private static final Gid SECOND = Gid.parse("fe80::22");

    private final Rig rig = new Rig(driver -> driver.requiresGrh = true);

    private void answerPathQuery(Gid gid) {
        Outbound query = rig.driver.last();
        assertThat(query.mad().madClass()).isEqualTo(MadClass.SA);
        assertThat(query.destination().grh().remote()).isEqualTo(Gid.parse("fe80::200:0:0:2"));
        assertThat(PathRecord.TYPE.decode(query.mad().data()).get(PathRecord.DLID))
                .isEqualTo(PEER.lid());
        rig.receive(query.mad()
                .response()
                .data(PathRecord.TYPE.zero().with(PathRecord.DGID, gid))
                .build());
    }

    @Test
    void theSaIsAskedOnceForALidAndTheWaitingRequestsLeaveInOrder() {
        List.of(Rig.request().modifier(1), Rig.request().modifier(2)).forEach(rig::send);
        answerPathQuery(FIRST);
        var unused = rig.send(Rig.request().modifier(3));

        List<Outbound> requests = rig.driver.sent.subList(1, rig.driver.sent.size());
        assertThat(requests).extracting(sent -> sent.mad().modifier()).containsExactly(1L, 2L, 3L);
        assertThat(requests).allMatch(sent -> sent.destination().grh().remote().equals(FIRST));
    }

    @Test
    void aRetryAsksAgainSinceTheLidMayHaveMoved() {
        var unused = rig.send(Rig.request());
        answerPathQuery(FIRST);

        rig.advanceMillis(1000);
        answerPathQuery(SECOND);

        assertThat(rig.driver.last().destination().grh().remote()).isEqualTo(SECOND);
    }

    @Test
    void aLidThatTheSaDoesNotKnowFailsTheRequestWithTheCause() {
        var response = rig.send(Rig.request());

        rig.answer(rig.driver.last(), SaStatus.NO_RECORDS);

        assertThat(Rig.failureOf(response)).hasMessageContainingAll("needs a GRH", "Get(PathRecord)");
        assertThat(rig.driver.sent).hasSize(1);
    }

    @Test
    void anSmpAndAnAddressWithAGrhAreLeftAlone() {
        var global = PEER.withGrh(Grh.to(FIRST));

        List.of(Rig.request().to(global), Request.get(NodeInfo.TYPE).to(PEER.lid()))
                .forEach(rig::send);

        assertThat(rig.driver.sent).extracting(sent -> sent.destination().grh()).containsExactly(global.grh(), null);
    }
}
