package org.madrigal.client.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.client.sa.SaClient;
import org.madrigal.client.sa.Table;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SmInfoRecord;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;

class QueryTest {
    private static final Query<NodeRecord> NODES = Query.of(NodeRecord.TYPE);

    @AutoClose
    final Rig rig = new Rig();

    final TestFabric fabric = rig.fabric;
    final SaClient sa = rig.sa;
    final MadPort port = rig.port;

    @Test
    void namingAFieldFiltersByIt() {
        Query<NodeRecord> switches =
                Query.of(NodeRecord.TYPE).where(NodeRecord.NODE_INFO.field(NodeInfo.NODE_TYPE), NodeType.SWITCH.code());
        CompletableFuture<Table<NodeRecord>> table = sa.table(port, switches);

        assertThat(fabric.await(table).records())
                .hasSize(20)
                .allMatch(node -> node.get(NodeRecord.NODE_INFO).nodeType() == NodeType.SWITCH);
        assertThat(table.join().mayBeCut()).isFalse();
        assertThat(rig.sent.get(0).get(Header.SA_COMPONENT_MASK)).isEqualTo(1 << 4);
    }

    @Test
    void aGetGivesOneRecordOrNoneAndNamesARefusal() {
        Lid lid = fabric.lid(Rig.STANDBY);

        assertThat(fabric.await(sa.get(port, NODES.where(NodeRecord.LID, lid)))
                        .orElseThrow()
                        .get(NodeRecord.DESCRIPTION)
                        .text())
                .isEqualTo(Rig.STANDBY);
        assertThat(fabric.await(sa.get(port, NODES.where(NodeRecord.LID, Lid.of(4000)))))
                .isEmpty();
        assertThatThrownBy(() -> fabric.await(sa.get(port, NODES)))
                .hasMessageContainingAll("Get(NodeRecord) to LID", "too many records");
    }

    @Test
    void findsOnePathAndMany() {
        List<Gid> hosts = IntStream.rangeClosed(1, 16)
                .mapToObj(host -> fabric.port("host-%05d".formatted(host))
                        .local()
                        .orElseThrow()
                        .gid())
                .toList();

        PathRecord path = fabric.await(sa.path(port, Guid.of(hosts.get(11).interfaceId())))
                .orElseThrow();
        Table<PathRecord> paths =
                fabric.await(sa.paths(port, Query.of(MultiPathRecord.TYPE), hosts.subList(0, 4), hosts.subList(4, 16)));

        assertThat(path.get(PathRecord.DLID)).isEqualTo(fabric.lid(Rig.STANDBY));
        assertThat(paths.records()).hasSize(48).doesNotHaveDuplicates();
        assertThat(fabric.await(sa.path(port, Guid.of(0x99)))).isEmpty();
    }

    @Test
    void aTableSurvivesABadLink() {
        fabric.control().inject(Faults.NONE.withLoss(2).withReorder(5).withDuplicate(2));

        for (int round = 0; round < 50; round++) {
            assertThat(fabric.await(sa.table(port, Query.of(LinkRecord.TYPE))).records())
                    .hasSize(96)
                    .doesNotHaveDuplicates();
            assertThat(fabric.await(sa.table(port, Query.of(PortInfoRecord.TYPE)))
                            .records())
                    .hasSize(116)
                    .doesNotHaveDuplicates();
        }
        assertThat(fabric.drops().get("injected-loss")).isGreaterThan(20);
    }

    @Test
    void aWrongKeyIsSuggestedAndNeverShown() {
        assertThatThrownBy(() -> fabric.await(sa.table(port, NODES.key(0xC0FFEE))))
                .hasMessageContaining("the SM_Key is wrong")
                .satisfies(failure -> assertThat(failure + " " + failure.getCause())
                        .doesNotContainIgnoringCase("c0ffee")
                        .doesNotContain("12648430"));
        assertThatThrownBy(() -> rig.shared.configure("c0ffee", "0", 60))
                .hasMessageContaining(".saKey")
                .hasMessageNotContaining("c0ffee")
                .hasNoCause();
    }

    @Test
    void theConfiguredKeyGoesWithQueriesThatHaveNone() {
        rig.granted(sa.join(port, Rig.newGroup()));
        Query<McMemberRecord> members = Query.of(McMemberRecord.TYPE).where(McMemberRecord.MGID, Rig.GROUP);
        assertThat(fabric.await(sa.get(port, members)).orElseThrow().get(McMemberRecord.PORT_GID))
                .isEqualTo(Gid.ZERO);

        rig.shared.configure("0x1", "0", 60);

        assertThat(fabric.await(sa.get(port, members)).orElseThrow().get(McMemberRecord.PORT_GID))
                .isEqualTo(port.local().orElseThrow().gid());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsTheNewManagerThoughTheDriverNeverSaysSo(boolean byTable) {
        MadPort stale = new StalePort(port);
        NodeHardware own = port.hardware(NodeHardware.class).orElseThrow();
        own.configure(1, own.portInfo(1).with(PortInfo.M_KEY, 0xBEEF).with(PortInfo.M_KEY_PROTECT_BITS, 2));
        rig.shared.configure("0", "0xbeef", 60);
        rig.events.close();
        rig.failOver(Rig.STANDBY);
        Query<SmInfoRecord> query = Query.of(SmInfoRecord.TYPE);

        // The old manager's port is silent to a GetTable, and refuses a Get.
        SmInfoRecord manager = byTable
                ? fabric.await(sa.table(stale, query)).records().get(0)
                : fabric.await(sa.get(stale, query)).orElseThrow();
        fabric.await(sa.table(stale, query));

        assertThat(manager.get(SmInfoRecord.LID)).isEqualTo(fabric.lid(Rig.STANDBY));
        assertThat(rig.sent)
                .as("one request to the old manager, and two to the new")
                .hasSize(3);
    }

    @Test
    void aSilentSaGetsOneWindowAndLongerPauses() {
        rig.script(Method.GET_TABLE, exchange -> {});
        assertThatThrownBy(() -> fabric.await(sa.table(port, NODES))).hasMessageContaining("no response to 3 tries");
        assertThat(rig.sentAt).map(at -> at.minus(rig.sentAt.get(0)).toMillis()).containsExactly(0L, 1100L, 3300L);
        rig.sent.clear();

        List<CompletableFuture<Table<NodeRecord>>> burst =
                Stream.generate(() -> sa.table(port, NODES)).limit(200).toList();
        fabric.advance(Duration.ofMillis(399));
        assertThat(rig.sent).isEmpty();
        fabric.advance(Duration.ofMillis(900));
        assertThat(rig.sent).hasSize(16);

        burst.forEach(query -> query.cancel(false));
        fabric.advance(Duration.ofMinutes(1));
        assertThat(rig.sent).as("cancelled queries are not sent").hasSize(16);
    }

    @Test
    void anSaThatStaysBusyHoldsBackTheNextQuery() {
        var busy = rig.script(Method.GET_TABLE, exchange -> exchange.refuse(Status.BUSY));
        assertThatThrownBy(() -> fabric.await(sa.table(port, NODES))).hasMessageContaining("busy");
        Duration refused = fabric.elapsed();
        busy.close();

        assertThat(fabric.await(sa.table(port, NODES)).records()).hasSize(36);
        assertThat(rig.sentAt.get(rig.sentAt.size() - 1).minus(refused)).isEqualTo(SaLocation.FIRST_PAUSE);
    }

    @Test
    void withAttributeOffsetZeroAGetHasOneRecordAndATableNone() {
        NodeRecord node = NodeRecord.TYPE.zero().with(NodeRecord.LID, Lid.of(5));
        rig.script(Method.GET, exchange -> exchange.reply(node));
        rig.script(Method.GET_TABLE, exchange -> exchange.reply(node));

        assertThat(fabric.await(sa.get(port, NODES))).contains(node);
        assertThat(fabric.await(sa.table(port, NODES))).isEqualTo(new Table<NodeRecord>(List.of(), false));
    }

    @ParameterizedTest
    @CsvSource({"201, 1, 25", "200, 1, 25", "208, 1, 26", "201, 3, 8", "0, 1, 0"})
    void paddingInventsNoRecords(int bytes, int words, int records) {
        rig.script(Method.GET_TABLE, exchange -> exchange.reply(table(exchange.request(), bytes, words)));

        assertThat(fabric.await(sa.table(port, Query.of(LinkRecord.TYPE))).records())
                .hasSize(records);
    }

    @Test
    void aStrideShorterThanTheRecordIsAnError() {
        rig.script(Method.GET_TABLE, exchange -> exchange.reply(table(exchange.request(), 400, 2)));

        assertThatThrownBy(() -> fabric.await(sa.table(port, NODES)))
                .hasMessageContaining("16 bytes apart, but a NodeRecord has 108");
    }

    @Test
    void aTableThatTheDriverSawCutSaysSo() {
        Request<Table<NodeRecord>> request = Requests.table(NODES);
        Received packet = Received.of(table(request.mad(), 200, 14), Address.gsi(Lid.of(1)), 1, 1);

        assertThat(request.decode(packet.cutShort())).isEqualTo(new Table<>(List.of(NodeRecord.TYPE.zero()), true));
        assertThat(request.decode(packet.reassembled()).mayBeCut()).isFalse();
    }

    @Test
    void aFabricWithNoManagerSaysSo() {
        try (TestFabric bare = TestFabric.open("sim:fat-tree?k=4&sm=none", new Sa())) {
            assertThatThrownBy(() -> bare.await(sa.table(bare.port(), NODES)))
                    .hasMessageContaining("no subnet manager has configured");
        }
    }

    private static Mad table(Mad request, int bytes, int words) {
        return request.response()
                .set(Header.SA_ATTRIBUTE_OFFSET, words)
                .rmpp(true)
                .data(Payload.wrap(new byte[bytes]))
                .build();
    }
}
