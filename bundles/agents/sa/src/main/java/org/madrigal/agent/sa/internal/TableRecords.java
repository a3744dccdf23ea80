package org.madrigal.agent.sa.internal;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.api.internal.hardware.NodeHardware.Table;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.GuidInfoRecord;
import org.madrigal.wire.sa.LinearForwardingRecord;
import org.madrigal.wire.sa.MulticastForwardingRecord;
import org.madrigal.wire.sa.PKeyRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.sa.SlToVlRecord;
import org.madrigal.wire.sa.VlArbitrationRecord;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SlToVlTable;
import org.madrigal.wire.smp.SwitchInfo;
import org.madrigal.wire.smp.VlArbitrationTable;

/** The records that each hold a block of a node's table. */
record TableRecords(Sweep sweep) {

    private static final int PORTS_PER_POSITION = 16;

    Stream<LinearForwardingRecord> linearForwarding(Query<LinearForwardingRecord> query) {
        return search(query, LinearForwardingRecord.LID, (owner, start) -> {
            int lids = owner.node()
                    .switchInfo()
                    .map(info -> info.get(SwitchInfo.LINEAR_FDB_TOP) + 1)
                    .orElse(0);
            return each(
                            Stream.of(start),
                            query,
                            LinearForwardingRecord.BLOCK,
                            blocks(lids, LinearForwardingTable.ENTRIES))
                    .map(record -> record.with(
                            LinearForwardingRecord.TABLE,
                            LinearForwardingTable.TYPE.decode(owner.node()
                                    .read(Table.LINEAR_FORWARDING, 0, record.get(LinearForwardingRecord.BLOCK)))));
        });
    }

    /** The blocks up to MulticastFDBTop, which is 0 until it has been set. */
    Stream<MulticastForwardingRecord> multicastForwarding(Query<MulticastForwardingRecord> query) {
        return search(query, MulticastForwardingRecord.LID, (owner, start) -> {
            int lids = owner.node()
                    .switchInfo()
                    .map(info -> Math.min(
                            info.get(SwitchInfo.MULTICAST_FDB_TOP) + 1 - MulticastGroups.FIRST_MLID,
                            info.get(SwitchInfo.MULTICAST_FDB_CAP)))
                    .orElse(0);
            var inBlocks = each(
                    Stream.of(start),
                    query,
                    MulticastForwardingRecord.BLOCK,
                    blocks(lids, MulticastForwardingTable.ENTRIES));
            return each(
                            inBlocks,
                            query,
                            MulticastForwardingRecord.POSITION,
                            blocks((int) owner.numbers().count(), PORTS_PER_POSITION))
                    .map(record -> {
                        int block = record.get(MulticastForwardingRecord.BLOCK) * 16
                                + record.get(MulticastForwardingRecord.POSITION);
                        return record.with(
                                MulticastForwardingRecord.TABLE,
                                MulticastForwardingTable.TYPE.decode(
                                        owner.node().read(Table.MULTICAST_FORWARDING, 0, block)));
                    });
        });
    }

    Stream<GuidInfoRecord> guids(Query<GuidInfoRecord> query) {
        return search(
                query,
                GuidInfoRecord.LID,
                (owner, start) -> each(
                                Stream.of(start),
                                query,
                                GuidInfoRecord.BLOCK,
                                blocks(owner.info().get(PortInfo.GUID_CAP), GuidInfo.ENTRIES))
                        .map(record -> record.with(
                                GuidInfoRecord.TABLE,
                                GuidInfo.TYPE.decode(owner.node()
                                        .read(Table.GUIDS, owner.number(), record.get(GuidInfoRecord.BLOCK))))));
    }

    Stream<PKeyRecord> pKeys(Query<PKeyRecord> query, boolean trusted) {
        SaStatusException.unless(trusted, SaStatus.INVALID_REQUEST);
        return search(
                query,
                PKeyRecord.LID,
                (owner, start) -> each(Stream.of(start), query, PKeyRecord.PORT, owner.numbers())
                        .flatMap(port -> each(
                                Stream.of(port),
                                query,
                                PKeyRecord.BLOCK,
                                blocks(partitions(owner, port.get(PKeyRecord.PORT)), PKeyTable.ENTRIES)))
                        .map(record -> record.with(
                                PKeyRecord.TABLE,
                                PKeyTable.TYPE.decode(owner.node()
                                        .read(
                                                Table.P_KEYS,
                                                record.get(PKeyRecord.PORT),
                                                record.get(PKeyRecord.BLOCK))))));
    }

    Stream<SlToVlRecord> lanes(Query<SlToVlRecord> query) {
        return search(query, SlToVlRecord.LID, (owner, start) -> {
            var exits = each(Stream.of(start), query, SlToVlRecord.OUT_PORT, owner.numbers());
            return each(exits, query, SlToVlRecord.IN_PORT, owner.isSwitch() ? owner.numbers() : IntStream.of(0))
                    .map(record -> record.with(
                            SlToVlRecord.TABLE,
                            SlToVlTable.TYPE.decode(owner.node()
                                    .read(
                                            Table.SL_TO_VL,
                                            record.get(SlToVlRecord.OUT_PORT),
                                            record.get(SlToVlRecord.IN_PORT)))));
        });
    }

    Stream<VlArbitrationRecord> arbitration(Query<VlArbitrationRecord> query) {
        return search(
                query,
                VlArbitrationRecord.LID,
                (owner, start) -> each(Stream.of(start), query, VlArbitrationRecord.PORT, owner.numbers())
                        .flatMap(port -> each(
                                Stream.of(port),
                                query,
                                VlArbitrationRecord.BLOCK,
                                arbitrationBlocks(owner.node().portInfo(port.get(VlArbitrationRecord.PORT)))))
                        .map(record -> record.with(
                                VlArbitrationRecord.TABLE,
                                VlArbitrationTable.TYPE.decode(owner.node()
                                        .read(
                                                Table.VL_ARBITRATION,
                                                record.get(VlArbitrationRecord.PORT),
                                                record.get(VlArbitrationRecord.BLOCK) - 1)))));
    }

    /** @param records gives a port's records, starting from a blank record that has only the port's LID */
    private <A extends Attribute<A>> Stream<A> search(
            Query<A> query, Field<A, Lid> lid, BiFunction<EndPort, A, Stream<A>> records) {
        A blank = query.values().type().zero();
        return sweep.ports(query, lid)
                .flatMap(owner -> records.apply(owner, blank.with(lid, owner.lid())))
                .filter(query.without(lid)::matches);
    }

    /** A copy of every record for each value of a field, or only for the value that the query names. */
    private static <A extends Attribute<A>> Stream<A> each(
            Stream<A> records, Query<A> query, IntField<A> field, IntStream values) {
        List<Integer> wanted = values.filter(value -> query.get(field).orElse(value) == value)
                .boxed()
                .toList();
        return records.flatMap(record -> wanted.stream().map(value -> record.with(field, value)));
    }

    private static IntStream blocks(int entries, int perBlock) {
        return IntStream.range(0, (entries + perBlock - 1) / perBlock);
    }

    private static int partitions(EndPort owner, int port) {
        return port == owner.number()
                ? owner.node().nodeInfo().get(NodeInfo.PARTITION_CAP)
                : owner.node().switchInfo().orElseThrow().get(SwitchInfo.PARTITION_ENFORCEMENT_CAP);
    }

    private static IntStream arbitrationBlocks(PortInfo port) {
        IntStream low = blocks(port.get(PortInfo.VL_ARBITRATION_LOW_CAP), VlArbitrationTable.ENTRIES)
                .limit(2);
        IntStream high = blocks(port.get(PortInfo.VL_ARBITRATION_HIGH_CAP), VlArbitrationTable.ENTRIES)
                .limit(2);
        return IntStream.concat(low.map(block -> block + 1), high.map(block -> block + 3));
    }
}
