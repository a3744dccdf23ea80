package org.madrigal.client.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.ForwardingPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.SaClient;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.LongField;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.sa.ServiceRecord;

/** Several holders of what the SA keeps only once. */
class SharedHoldTest {
    private static final LongField<ServiceRecord> DATA = ServiceRecord.data(32).get(0);
    private static final Query<ServiceRecord> SERVICE =
            Query.of(ServiceRecord.TYPE).where(ServiceRecord.ID, 42);

    @AutoClose
    final Rig rig = new Rig();

    final TestFabric fabric = rig.fabric;
    final SaClient sa = rig.sa;
    final MadPort port = rig.port;

    @Test
    void renewalsNeverBringBackTheRecordOfAnEarlierHolder() {
        Hold<ServiceRecord> earlier =
                rig.granted(sa.register(port, SERVICE.where(DATA, 1).where(ServiceRecord.LEASE, 9)));
        rig.granted(sa.register(port, SERVICE.where(DATA, 2)));

        assertServiceStays(2);
        assertThat(earlier.current().orElseThrow().get(DATA)).isEqualTo(2);

        rig.failOver(Rig.STANDBY);
        assertServiceStays(2);
    }

    @Test
    void aReleasedHolderLeavesNeitherItsDataNorItsShortLease() {
        Hold<ServiceRecord> stays = rig.granted(sa.register(port, SERVICE.where(DATA, 1)));
        Hold<ServiceRecord> goes =
                rig.granted(sa.register(port, SERVICE.where(DATA, 2).where(ServiceRecord.LEASE, 9)));

        fabric.await(goes.release());

        assertServiceStays(1);
        assertThat(stays.current().orElseThrow().get(DATA)).isEqualTo(1);
    }

    @Test
    void oneIdInTwoPartitionsIsTwoRecords() {
        rig.granted(sa.register(port, SERVICE.where(DATA, 1)));
        Hold<ServiceRecord> other =
                rig.granted(sa.register(port, SERVICE.where(DATA, 2).where(ServiceRecord.P_KEY, 0x8001)));
        fabric.advance(Duration.ofMinutes(2));
        assertThat(rig.stored(ServiceRecord.TYPE))
                .map(record -> record.get(DATA))
                .containsExactly(1L, 2L);

        fabric.await(other.release());
        assertServiceStays(1);
    }

    @Test
    void aLeaveIsFollowedByTheJoinOfEachRemainingHolder() {
        rig.granted(
                sa.join(port, Rig.newGroup().where(McMemberRecord.JOIN_STATE, McMemberRecord.SEND_ONLY_FULL_MEMBER)));
        Hold<McMemberRecord> full = rig.granted(sa.join(port, Rig.newGroup()));
        rig.sent.clear();

        fabric.await(full.release());
        fabric.settle();

        assertThat(rig.sent).map(Mad::method).containsExactly(Method.DELETE, Method.SET);
        assertThat(rig.joinStates()).containsExactly(McMemberRecord.SEND_ONLY_FULL_MEMBER);
    }

    @Test
    void aMemberLearnsAtOnceThatItsGroupWentWithTheLastFullMember() {
        Hold<McMemberRecord> full = rig.granted(sa.join(port, Rig.newGroup()));
        Hold<McMemberRecord> sendOnly =
                rig.granted(sa.join(port, Rig.newGroup().where(McMemberRecord.JOIN_STATE, 0b100)));

        fabric.await(full.release());

        assertThat(rig.joinStates()).isEmpty();
        assertThat(sendOnly.current()).isEmpty();
    }

    @Test
    void aHolderWithAWrappedPortIsCountedWithTheOthers() {
        holdOneOfEach(port);

        holdOneOfEach(new WrappedPort(port)).forEach(hold -> fabric.await(hold.release()));

        assertOneOfEachIsHeld();
    }

    @Test
    void aHolderWithAWrappedPortIsRenewedAndHearsReports() {
        holdOneOfEach(new WrappedPort(port));

        rig.failOver(Rig.STANDBY);
        rig.plug("host-00003", false);

        assertOneOfEachIsHeld();
        assertThat(rig.traps()).containsExactly(Report.GidChange.OUT_OF_SERVICE);
    }

    @Test
    void aWrappedPortThatThrowsOnceCostsItsHolderOnlyThatTry() {
        var thrown = new AtomicBoolean();
        MadPort faulty = new WrappedPort(port) {
            @Override
            public <T> CompletableFuture<T> send(Request<T> request) {
                if (!thrown.getAndSet(true)) {
                    throw new NoClassDefFoundError("planted");
                }
                return super.send(request);
            }
        };

        rig.granted(sa.register(faulty, SERVICE.where(DATA, 1)));

        assertServiceStays(1);
    }

    private List<Hold<?>> holdOneOfEach(MadPort on) {
        return List.of(
                rig.granted(sa.join(on, Rig.newGroup())),
                rig.granted(sa.register(on, SERVICE)),
                rig.granted(sa.subscribe(on, InformInfo.trap(Report.GidChange.OUT_OF_SERVICE))));
    }

    private void assertOneOfEachIsHeld() {
        assertThat(rig.stored(McMemberRecord.TYPE)).hasSize(1);
        assertThat(rig.stored(ServiceRecord.TYPE)).hasSize(1);
        assertThat(rig.stored(InformInfoRecord.TYPE)).hasSize(1);
    }

    private void assertServiceStays(long data) {
        for (int second = 0; second < 2 * SharedClient.CHECK_SECONDS; second++) {
            fabric.advance(Duration.ofSeconds(1));
            assertThat(rig.stored(ServiceRecord.TYPE))
                    .as("second %d", second)
                    .map(record -> record.get(DATA))
                    .containsExactly(data);
        }
    }

    private static class WrappedPort extends ForwardingPort {
        WrappedPort(MadPort port) {
            super(port);
        }

        @Override
        protected MadPort around(MadPort other) {
            return new WrappedPort(other);
        }
    }
}
