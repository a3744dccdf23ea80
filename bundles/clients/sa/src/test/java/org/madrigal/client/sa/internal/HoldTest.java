package org.madrigal.client.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.hardware.Faults;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.SaClient;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.sa.ServiceRecord;

class HoldTest {
    private static final Query<ServiceRecord> SERVICE =
            Query.of(ServiceRecord.TYPE).where(ServiceRecord.ID, 42);

    @AutoClose
    final Rig rig = new Rig();

    final TestFabric fabric = rig.fabric;
    final SaClient sa = rig.sa;
    final MadPort port = rig.port;

    @Test
    void nothingIsSentOrClaimedUnlessAsked() {
        rig.failOver(Rig.STANDBY);
        fabric.advance(Duration.ofMinutes(10));

        assertThat(rig.sent).isEmpty();
        assertThat(fabric.platform().agents()).noneMatch(agent -> agent.name().equals("sa-reports"));
    }

    @Test
    void thePortLeavesEachKindOfMembershipWithItsLastHolder() {
        Hold<McMemberRecord> first = rig.granted(sa.join(port, Rig.newGroup()));
        Hold<McMemberRecord> both = rig.granted(sa.join(port, Rig.newGroup().where(McMemberRecord.JOIN_STATE, 0b101)));
        Hold<McMemberRecord> last = rig.granted(sa.join(port, Rig.newGroup()));
        assertThat(first.current().orElseThrow().get(McMemberRecord.MLID)).isEqualTo(Lid.of(0xC001));

        fabric.await(first.release());
        assertThat(rig.joinStates()).containsExactly(0b101);
        fabric.await(both.release());
        assertThat(rig.joinStates()).containsExactly(0b001);
        fabric.await(last.release());
        assertThat(rig.joinStates()).isEmpty();
        assertThat(last.current()).isEmpty();
    }

    @Test
    void aLeaveNeverOvertakesTheNextJoin() {
        fabric.control().inject(Faults.NONE.withLoss(5).withReorder(50).withDelay(Duration.ofMillis(1)));
        Hold<McMemberRecord> held = rig.granted(sa.join(port, Rig.newGroup()));
        for (int round = 0; round < 100; round++) {
            held.close();
            held = rig.granted(sa.join(port, Rig.newGroup()));

            assertThat(rig.joinStates()).as("round %d", round).containsExactly(1);
        }
    }

    @Test
    void aRefusedJoinFailsWithTheCauseAndIsNotRepeated() {
        Hold<McMemberRecord> hold = sa.join(port, Query.of(McMemberRecord.TYPE).where(McMemberRecord.MGID, Rig.GROUP));

        assertThatThrownBy(() -> fabric.await(hold.granted()))
                .isInstanceOf(MadException.class)
                .hasMessageContainingAll(Rig.GROUP.toString(), "too few components");
        fabric.advance(Duration.ofMinutes(10));
        assertThat(rig.sent).hasSize(1);
    }

    @Test
    void whatCannotBeHeldIsRefusedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sa.join(port, Query.of(McMemberRecord.TYPE)))
                .withMessageContaining("MGID");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sa.register(port, Query.of(ServiceRecord.TYPE)))
                .withMessageContaining("ID");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sa.register(port, SERVICE.where(ServiceRecord.LEASE, 0)))
                .withMessageContaining("lease");
    }

    @Test
    void aLeaseIsRenewedUntilTheServiceIsReleased() {
        Hold<ServiceRecord> hold = sa.register(
                port, Query.of(ServiceRecord.TYPE).where(ServiceRecord.ID, 42).where(ServiceRecord.LEASE, 9));

        for (int second = 0; second < 100; second++) {
            fabric.advance(Duration.ofSeconds(1));
            assertThat(rig.stored(ServiceRecord.TYPE)).hasSize(1);
        }
        fabric.await(hold.release());
        assertThat(rig.stored(ServiceRecord.TYPE)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {Rig.STANDBY, "host-00001", Rig.CLIENT})
    void everyHoldOutlivesAFailoverOrRestart(String manager) {
        holdOneOfEach(sa, port);

        rig.failOver(manager);

        assertHeld(1);
        assertThat(rig.gaps).containsExactly(port);
        rig.plug("host-00003", false);
        assertThat(rig.traps()).containsExactly(Report.GidChange.OUT_OF_SERVICE);
    }

    @Test
    void everyHoldOutlivesAFailoverThatRaisesNoEvent() {
        rig.events.close();
        holdOneOfEach(sa, new StalePort(port));
        rig.failOver(Rig.STANDBY);
        assertHeld(0);

        fabric.advance(Duration.ofSeconds(SharedClient.CHECK_SECONDS));

        assertHeld(1);
    }

    @Test
    void theFirstAnswerAfterASilenceRenewsEveryHold() {
        holdOneOfEach(sa, port);
        rig.agent.close();
        fabric.advance(Duration.ofSeconds(10));
        assertThatThrownBy(() -> rig.stored(NodeRecord.TYPE)).hasMessageContaining("no response");
        fabric.deploy(new Sa());

        rig.stored(NodeRecord.TYPE);

        assertHeld(1);
        assertThat(fabric.elapsed()).isLessThan(Duration.ofSeconds(SharedClient.CHECK_SECONDS));
    }

    @Test
    void aHoldWaitsForAnSaThatComesLate() {
        rig.agent.close();
        Hold<McMemberRecord> hold = sa.join(port, Rig.newGroup());
        fabric.advance(Duration.ofMinutes(10));
        assertThat(hold.granted()).isNotDone();
        assertThat(rig.sent.size()).isLessThan(60);

        fabric.deploy(new Sa());
        rig.granted(hold);

        assertThat(rig.joinStates()).containsExactly(1);
    }

    @Test
    void everyHoldComesBackWithItsOwnLink() {
        holdOneOfEach(sa, port);

        rig.plug(Rig.CLIENT, false);
        rig.plug(Rig.CLIENT, true);

        assertHeld(1);
    }

    @Test
    void aBundleThatStopsReleasesWhatOnlyItHeld() {
        var other = new BundleClient(rig.shared);
        holdOneOfEach(sa, port);
        holdOneOfEach(other, port);

        other.close();
        assertHeld(1);
        rig.sa.close();
        assertHeld(0);

        rig.sent.clear();
        fabric.advance(Duration.ofMinutes(10));
        assertThat(rig.sent).isEmpty();
    }

    @Test
    void aHoldPastTheLimitIsRefusedUntilAnotherIsReleased() {
        List<Hold<ServiceRecord>> holds = IntStream.range(0, HoldTable.LIMIT)
                .mapToObj(id -> sa.register(port, SERVICE.where(ServiceRecord.ID, id)))
                .toList();
        rig.granted(holds.get(HoldTable.LIMIT - 1));

        assertThatIllegalStateException()
                .isThrownBy(() -> sa.subscribe(port, InformInfo.allTraps()))
                .withMessageContaining("already keeps 65536");

        holds.get(0).close();
        fabric.settle();
        rig.granted(sa.subscribe(port, InformInfo.allTraps()));
        rig.shared.removePort(port);
        fabric.settle();
    }

    @Test
    void onlyAFewHoldsAreLoggedEachSecond() {
        var holds = new HoldTable(fabric.clock(), fabric.clock());

        assertThat(IntStream.range(0, 100).filter(line -> holds.mayLog())).hasSize(HoldTable.LINES_A_SECOND);
        fabric.advance(Duration.ofSeconds(1));
        assertThat(holds.mayLog()).isTrue();
    }

    @Test
    void holdsEndWithTheirPort() {
        Hold<ServiceRecord> hold = rig.granted(sa.register(port, SERVICE));

        rig.shared.removePort(port);
        fabric.advance(Duration.ofMinutes(10));

        assertThat(hold.current()).isEmpty();
        assertThat(rig.sent).hasSize(1);
    }

    private void holdOneOfEach(SaClient client, MadPort on) {
        rig.granted(client.join(on, Rig.newGroup()));
        rig.granted(client.register(on, SERVICE));
        rig.granted(client.subscribe(on, InformInfo.trap(Report.GidChange.OUT_OF_SERVICE)));
    }

    private void assertHeld(int each) {
        fabric.settle();
        assertThat(rig.stored(McMemberRecord.TYPE)).hasSize(each);
        assertThat(rig.stored(ServiceRecord.TYPE)).hasSize(each);
        assertThat(rig.stored(InformInfoRecord.TYPE)).hasSize(each);
    }
}
