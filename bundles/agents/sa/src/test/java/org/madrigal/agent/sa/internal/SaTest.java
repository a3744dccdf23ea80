package org.madrigal.agent.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadException;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Request;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.GuidInfoRecord;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.LinearForwardingRecord;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MulticastForwardingRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PKeyRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.sa.Selector;
import org.madrigal.wire.sa.ServiceRecord;
import org.madrigal.wire.sa.SlToVlRecord;
import org.madrigal.wire.sa.SmInfoRecord;
import org.madrigal.wire.sa.SwitchInfoRecord;
import org.madrigal.wire.sa.VlArbitrationRecord;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SmInfo;
import org.madrigal.wire.smp.VlArbitrationTable;

/** A fat tree of 16 hosts and 20 switches with 4 ports, whose manager is on the first host. */
class SaTest {
    private static final String HOST = "host-00016";
    private static final Gid GROUP = Gid.parse("ff12:601b:ffff::1");

    final Sa agent = new Sa();

    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new Sma(), agent);

    final ManagedSubnet subnet = fabric.port().hardware(ManagedSubnet.class).orElseThrow();

    static Stream<Arguments> tables() {
        return Stream.of(
                arguments(NodeRecord.TYPE, 112, 36),
                arguments(PortInfoRecord.TYPE, 72, 16 + 20 * 5),
                arguments(SwitchInfoRecord.TYPE, 24, 20),
                arguments(LinkRecord.TYPE, 8, 96),
                arguments(LinearForwardingRecord.TYPE, 72, 20),
                arguments(SlToVlRecord.TYPE, 16, 16 + 20 * 25),
                arguments(SmInfoRecord.TYPE, 32, 1),
                arguments(PathRecord.TYPE, 64, 36 * 36),
                arguments(McMemberRecord.TYPE, 56, 1),
                arguments(MulticastForwardingRecord.TYPE, 0, 0),
                arguments(ServiceRecord.TYPE, 0, 0),
                arguments(InformInfoRecord.TYPE, 0, 0));
    }

    @ParameterizedTest
    @MethodSource("tables")
    <A extends Attribute<A>> void aTableHasOpenSmsStride(AttributeType<A> type, int stride, int records) {
        Mad response = ask(Method.GET_TABLE, Query.of(type));

        assertThat(response.status()).isEqualTo(Status.OK);
        assertThat(response.isRmpp()).isTrue();
        assertThat(response.get(Header.SA_ATTRIBUTE_OFFSET) * 8).isEqualTo(stride);
        assertThat(response.data().length()).isEqualTo(stride * records);
    }

    @Test
    void recordsHoldWhatTheNodesThemselvesSay() {
        Lid leaf = fabric.lid("leaf-01-01");

        assertThat(get(Query.of(NodeRecord.TYPE).where(NodeRecord.LID, leaf)).get(NodeRecord.DESCRIPTION))
                .isEqualTo(fabric.call(Request.get(NodeDescription.TYPE).to(leaf)));
        assertThat(get(Query.of(LinearForwardingRecord.TYPE).where(LinearForwardingRecord.LID, leaf))
                        .get(LinearForwardingRecord.TABLE))
                .isEqualTo(fabric.call(Request.get(LinearForwardingTable.TYPE).to(leaf)));
        assertThat(get(Query.of(PKeyRecord.TYPE)
                                .key(1)
                                .where(PKeyRecord.LID, leaf)
                                .where(PKeyRecord.PORT, 0)
                                .where(PKeyRecord.BLOCK, 0))
                        .get(PKeyRecord.TABLE))
                .isEqualTo(fabric.call(Request.get(PKeyTable.TYPE).to(leaf)));
        assertThat(get(Query.of(GuidInfoRecord.TYPE)
                                .where(GuidInfoRecord.LID, leaf)
                                .where(GuidInfoRecord.BLOCK, 0))
                        .get(GuidInfoRecord.TABLE))
                .isEqualTo(fabric.call(Request.get(GuidInfo.TYPE).to(leaf)));
        assertThat(get(Query.of(VlArbitrationRecord.TYPE)
                                .where(VlArbitrationRecord.LID, leaf)
                                .where(VlArbitrationRecord.PORT, 2)
                                .where(VlArbitrationRecord.BLOCK, 3))
                        .get(VlArbitrationRecord.TABLE))
                .isEqualTo(fabric.call(
                        Request.get(VlArbitrationTable.TYPE).modifier(0x3_0002).to(leaf)));
    }

    @Test
    void refusesWithOpenSmsStatuses() {
        Query<McMemberRecord> join = Query.of(McMemberRecord.TYPE)
                .where(McMemberRecord.MGID, GROUP)
                .where(McMemberRecord.PORT_GID, gid(HOST))
                .where(McMemberRecord.JOIN_STATE, 1);
        Query<PathRecord> badRate =
                Query.of(PathRecord.TYPE).where(PathRecord.RATE_SELECTOR, 2).where(PathRecord.RATE, 1);

        assertThat(status(Method.GET, Query.of(NodeRecord.TYPE))).isEqualTo(0x0400);
        assertThat(status(Method.GET, Query.of(ServiceRecord.TYPE))).isEqualTo(0x0300);
        assertThat(status(Method.SET, Query.of(NodeRecord.TYPE))).isEqualTo(0x000C);
        assertThat(status(Method.GET_TABLE, Query.of(PKeyRecord.TYPE))).isEqualTo(0x0200);
        assertThat(status(Method.GET_TABLE, badRate)).isEqualTo(0x0200);
        assertThat(status(Method.SET, join)).isEqualTo(0x0600);
        assertThat(status(Method.SET, join.where(McMemberRecord.JOIN_STATE, 2))).isEqualTo(0x0200);
        assertThat(status(Method.DELETE, join)).isEqualTo(0x0200);
        assertThat(status(Method.DELETE, Query.of(ServiceRecord.TYPE))).isEqualTo(0x0300);
        assertThat(status(Method.SET, Query.of(InformInfo.TYPE))).isEqualTo(0x0200);
        assertThat(status(
                        Method.SET,
                        Query.of(InformInfo.TYPE)
                                .where(InformInfo.SUBSCRIBE, 1)
                                .where(InformInfo.IS_GENERIC, 1)
                                .where(InformInfo.TRAP_NUMBER, 256)))
                .isEqualTo(0x0200);
    }

    @Test
    void aPathIsAsFastAsItsSlowestLinkAndGoesWithIt() {
        Query<PathRecord> path = Query.of(PathRecord.TYPE)
                .where(PathRecord.SLID, fabric.lid("host-00001"))
                .where(PathRecord.DGID, gid(HOST));
        Query<PathRecord> below =
                path.where(PathRecord.RATE_SELECTOR, Selector.LESS.code()).where(PathRecord.RATE, 15);

        fabric.control().limit(fabric.control().find(HOST), 1, LinkWidth.X1, LinkSpeed.EDR);
        assertThat(get(path).get(PathRecord.RATE)).as("25 Gb/s").isEqualTo(15);
        assertThat(get(below).get(PathRecord.RATE)).as("20 Gb/s").isEqualTo(6);
        assertThat(status(Method.GET, below.where(PathRecord.RATE_SELECTOR, Selector.GREATER.code())))
                .isEqualTo(0x0300);

        fabric.control().plug(fabric.control().find(HOST), 1, false);
        assertThat(fabric.call(Request.of(path.toMad(Method.GET)).to(manager()))
                        .mad()
                        .status())
                .isEqualTo(SaStatus.NO_RECORDS);
    }

    @Test
    void onlyTheRightKeyShowsOrTestsAnMKey() {
        NodeHardware host = fabric.port(HOST).hardware(NodeHardware.class).orElseThrow();
        host.configure(1, host.portInfo(1).with(PortInfo.M_KEY, 77));
        Field<PortInfoRecord, Long> mKey = PortInfoRecord.PORT_INFO.field(PortInfo.M_KEY);
        Query<PortInfoRecord> port = Query.of(PortInfoRecord.TYPE).where(PortInfoRecord.LID, fabric.lid(HOST));

        assertThat(get(port).get(mKey)).isZero();
        assertThat(status(Method.GET, port.where(mKey, 77L))).isEqualTo(0x0300);
        assertThat(get(port.key(1)).get(mKey)).isEqualTo(77);
        assertThat(ask(Method.GET, port.key(1)).get(Header.SA_KEY)).isZero();
        assertThatThrownBy(() -> get(port.key(2)))
                .isInstanceOfSatisfying(
                        MadException.class,
                        silence -> assertThat(silence.reason()).isEqualTo(MadException.Reason.TIMED_OUT));
    }

    @Test
    void aLeaseRunsOut() {
        Query<ServiceRecord> service =
                Query.of(ServiceRecord.TYPE).where(ServiceRecord.ID, 7).where(ServiceRecord.GID, gid(HOST));
        ask(Method.SET, service.where(ServiceRecord.LEASE, 10));

        fabric.advance(Duration.ofSeconds(9));
        assertThat(get(service).get(ServiceRecord.LEASE)).isOne();
        fabric.advance(Duration.ofSeconds(1));
        assertThat(status(Method.GET, service)).isEqualTo(0x0300);
    }

    @Test
    void onlyTheManagersPortAnswersAndAFailoverMovesIt() {
        Lid old = manager();
        Query<PortInfoRecord> managers = Query.of(PortInfoRecord.TYPE)
                .where(PortInfoRecord.PORT_INFO.field(PortInfo.CAPABILITY_MASK), PortInfo.IS_SM)
                .modifier(PortInfoRecord.CAPABILITY_SUBSET);
        assertThat(fabric.call(Request.get(SmInfo.TYPE)).get(SmInfo.STATE)).isEqualTo(SmInfo.MASTER);

        subnet.failOver(fabric.control().find(HOST));
        fabric.settle();

        assertThat(get(managers).get(PortInfoRecord.LID))
                .isEqualTo(fabric.lid(HOST))
                .isEqualTo(manager());
        assertThat(fabric.call(Request.get(SmInfo.TYPE).to(manager()))
                        .get(SmInfo.GUID)
                        .value())
                .isEqualTo(gid(HOST).interfaceId());
        assertThatThrownBy(() -> fabric.call(Request.get(SmInfo.TYPE).to(old))).hasMessageContaining("0x000c");
        assertThatThrownBy(() -> fabric.call(Request.get(NodeRecord.TYPE).to(old)))
                .hasMessageContaining("0x000c");
    }

    @Test
    void standsAsideForARealSubnetManager() {
        Lid leaf = fabric.lid("leaf-01-01");
        fabric.call(
                Request.set(fabric.call(Request.get(LinearForwardingTable.TYPE).to(leaf)))
                        .to(leaf));

        assertThat(status(Method.GET, Query.of(SmInfoRecord.TYPE))).isEqualTo(0x000C);
        assertThatThrownBy(() -> subnet.failOver(fabric.control().find(HOST))).hasMessageContaining("taken over");
        try (TestFabric bare = TestFabric.open("sim:fat-tree?k=4&sm=none", new Sa())) {
            assertThatThrownBy(() -> bare.call(Request.get(SmInfo.TYPE))).hasMessageContaining("0x000c");
        }
    }

    @Test
    void asksForReregistrationWhenItStops() {
        List<PortEvent> events = new ArrayList<>();
        fabric.deploy((PortListener) (port, event) -> events.add(event));
        get(Query.of(SmInfoRecord.TYPE));

        agent.close();
        fabric.settle();

        assertThat(events).hasSize(36).containsOnly(PortEvent.CLIENT_REREGISTER);
    }

    @Test
    void listsEveryNodeOfTheLargestFabricAndRefusesAllItsPaths() {
        try (TestFabric large = TestFabric.open("sim:fat-tree?k=56", new Sa())) {
            Lid manager = large.port().local().orElseThrow().smLid();
            Mad nodes = large.call(Request.of(Query.of(NodeRecord.TYPE).toMad(Method.GET_TABLE))
                            .to(manager))
                    .mad();
            Mad paths = large.call(Request.of(Query.of(PathRecord.TYPE).toMad(Method.GET_TABLE))
                            .to(manager))
                    .mad();

            assertThat(nodes.data().length()).isEqualTo(47_824 * 112);
            assertThat(paths.status()).isEqualTo(SaStatus.NO_RESOURCES);
        }
    }

    private Gid gid(String node) {
        return fabric.port(node).local().orElseThrow().gid();
    }

    private Lid manager() {
        return fabric.port().local().orElseThrow().smLid();
    }

    private Mad ask(Method method, Query<?> query) {
        return fabric.await(
                        fabric.port(HOST).send(Request.of(query.toMad(method)).to(manager())))
                .mad();
    }

    private int status(Method method, Query<?> query) {
        return ask(method, query).status().code();
    }

    private <A extends Attribute<A>> A get(Query<A> query) {
        Mad response = ask(Method.GET, query);
        assertThat(response.status()).isEqualTo(Status.OK);
        return query.values().type().decode(response.data());
    }
}
