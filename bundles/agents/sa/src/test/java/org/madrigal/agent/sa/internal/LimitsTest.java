package org.madrigal.agent.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.sa.ServiceRecord;

/** Each of the SA's tables is filled by requests. */
class LimitsTest {
    static final Query<McMemberRecord> JOIN = Query.of(McMemberRecord.TYPE)
            .where(McMemberRecord.JOIN_STATE, 1)
            .where(McMemberRecord.Q_KEY, 1)
            .where(McMemberRecord.P_KEY, 0xFFFF)
            .where(McMemberRecord.TRAFFIC_CLASS, 0)
            .where(McMemberRecord.SL, 0)
            .where(McMemberRecord.FLOW_LABEL, 0);

    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=6", new Sa());

    final Lid manager = fabric.port().local().orElseThrow().smLid();

    @AfterEach
    void queriesAreStillAnswered() {
        assertThat(status(Query.of(NodeRecord.TYPE).toMad(Method.GET_TABLE))).isEqualTo(Status.OK);
    }

    @Test
    void aServicePastTheLimitIsRefusedUntilALeaseEnds() {
        IntFunction<Mad> service = id -> Query.of(ServiceRecord.TYPE)
                .where(ServiceRecord.ID, id)
                .where(ServiceRecord.GID, Gid.ZERO)
                .where(ServiceRecord.LEASE, id == 7 ? 10 : ServiceRecord.FOREVER)
                .toMad(Method.SET);

        takesExactly(Services.LIMIT, service);

        fabric.advance(Duration.ofSeconds(10));
        assertThat(status(service.apply(Services.LIMIT))).isEqualTo(Status.OK);
    }

    @Test
    void aSubscriptionPastTheLimitIsRefused() {
        takesExactly(
                Subscriptions.LIMIT,
                id -> Request.set(InformInfo.trap(128).with(InformInfo.GID, new Gid(1, id * 0x9E37_79B9_7F4A_7C15L)))
                        .mad());
    }

    @Test
    void aMembershipPastTheLimitIsRefused() {
        List<Gid> ports = fabric.port().devicePorts().stream()
                .map(port -> port.local().orElseThrow().gid())
                .toList();
        takesExactly(
                MulticastGroups.MAX_MEMBERSHIPS,
                id -> JOIN.where(McMemberRecord.MGID, new Gid(0xFF12L << 48, id / ports.size()))
                        .where(McMemberRecord.PORT_GID, ports.get(id % ports.size()))
                        .toMad(Method.SET));
    }

    /** The broadcast group is there from the start. */
    @Test
    void aGroupPastTheLastMulticastLidIsRefused() {
        Gid port = fabric.port().local().orElseThrow().gid();
        takesExactly(
                16_383 - 1,
                id -> JOIN.where(McMemberRecord.MGID, new Gid(0xFF12L << 48, id))
                        .where(McMemberRecord.PORT_GID, port)
                        .toMad(Method.SET));
    }

    private void takesExactly(int limit, IntFunction<Mad> request) {
        int taken = 0;
        while (taken < limit && status(request.apply(taken)).isOk()) {
            taken++;
        }
        assertThat(taken).isEqualTo(limit);
        assertThat(status(request.apply(limit))).isEqualTo(SaStatus.NO_RESOURCES);
    }

    private Status status(Mad request) {
        return fabric.call(Request.of(request).to(manager)).mad().status();
    }
}
