package org.madrigal.topology.internal;

import java.util.Map;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeDescription;

/**
 * A node as the file describes it.
 *
 * @param portGuid of a switch's port 0, or 0 where the file has none
 * @param dumped whether {@code ibnetdiscover} wrote the record, so that what it lacks is unknown, not ours to choose
 * @param ports the lines that follow the node's, by port number
 */
public record NodeRecord(
        int line,
        String id,
        Identity identity,
        long portGuid,
        boolean dumped,
        NodeDescription description,
        boolean enhancedPort0,
        Lid lid,
        int lmc,
        Map<Integer, PortRecord> ports) {}
