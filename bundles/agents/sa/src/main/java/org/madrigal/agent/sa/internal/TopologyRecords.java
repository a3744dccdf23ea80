package org.madrigal.agent.sa.internal;

import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.wire.Field;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SwitchInfoRecord;
import org.madrigal.wire.smp.PortInfo;

/** The records of nodes, ports and links. */
record TopologyRecords(Sweep sweep, boolean trusted) {
    private static final Field<PortInfoRecord, Long> CAPABILITIES =
            PortInfoRecord.PORT_INFO.field(PortInfo.CAPABILITY_MASK);

    Stream<NodeRecord> nodes(Query<NodeRecord> query) {
        return sweep.ports(query, NodeRecord.LID)
                .map(port -> NodeRecord.TYPE
                        .builder()
                        .set(NodeRecord.LID, port.lid())
                        .set(NodeRecord.NODE_INFO, port.node().nodeInfo())
                        .set(NodeRecord.DESCRIPTION, port.node().description())
                        .build())
                .filter(query.without(NodeRecord.LID)::matches);
    }

    Stream<PortInfoRecord> ports(Query<PortInfoRecord> query) {
        Query<PortInfoRecord> rest = query.without(PortInfoRecord.LID).without(PortInfoRecord.OPTIONS);
        boolean subset = (query.modifier() & PortInfoRecord.CAPABILITY_SUBSET) != 0;
        long needed = subset ? query.get(CAPABILITIES).orElse(0L) : 0;
        return sweep.ports(query, PortInfoRecord.LID)
                .flatMap(owner -> owner.numbers().mapToObj(number -> port(owner, number)))
                .filter(record -> (record.get(CAPABILITIES) & needed) == needed)
                .filter((subset ? rest.without(CAPABILITIES) : rest)::matches);
    }

    Stream<SwitchInfoRecord> switches(Query<SwitchInfoRecord> query) {
        return sweep.ports(query, SwitchInfoRecord.LID)
                .flatMap(port -> port.node().switchInfo().stream()
                        .map(info -> SwitchInfoRecord.TYPE
                                .builder()
                                .set(SwitchInfoRecord.LID, port.lid())
                                .set(SwitchInfoRecord.SWITCH_INFO, info)
                                .build()))
                .filter(query.without(SwitchInfoRecord.LID)::matches);
    }

    Stream<LinkRecord> links(Query<LinkRecord> query) {
        Query<LinkRecord> toBaseLid = query.get(LinkRecord.TO_LID)
                .flatMap(sweep::port)
                .map(to -> query.where(LinkRecord.TO_LID, to.lid()))
                .orElse(query);
        return sweep.ports(query, LinkRecord.FROM_LID)
                .flatMap(owner -> owner.numbers().boxed().flatMap(number -> link(owner, number).stream()))
                .filter(toBaseLid.without(LinkRecord.FROM_LID)::matches);
    }

    /**
     * The M_Key is blanked before the query is matched, so that an untrusted caller cannot test for it with a filter.
     */
    private PortInfoRecord port(EndPort owner, int number) {
        PortInfo info = owner.node().portInfo(number);
        return PortInfoRecord.TYPE
                .builder()
                .set(PortInfoRecord.LID, owner.lid())
                .set(PortInfoRecord.PORT, number)
                .set(PortInfoRecord.PORT_INFO, trusted ? info : info.with(PortInfo.M_KEY, 0))
                .build();
    }

    private Optional<LinkRecord> link(EndPort owner, int number) {
        return sweep.peer(owner, number)
                .map(far -> LinkRecord.TYPE
                        .builder()
                        .set(LinkRecord.FROM_LID, owner.lid())
                        .set(LinkRecord.FROM_PORT, number)
                        .set(LinkRecord.TO_PORT, far.port())
                        .set(LinkRecord.TO_LID, far.owner().lid())
                        .build());
    }
}
