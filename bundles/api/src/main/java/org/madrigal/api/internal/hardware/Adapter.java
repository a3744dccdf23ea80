package org.madrigal.api.internal.hardware;

import java.util.List;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortState;

/**
 * A snapshot of a device of this host, as {@code ibstat} shows it. Text that the device does not give is empty.
 *
 * @param name such as {@code mlx5_0}
 * @param ports in the order of their numbers
 */
public record Adapter(
        String name,
        NodeType nodeType,
        String model,
        String firmwareVersion,
        String hardwareVersion,
        Guid nodeGuid,
        Guid systemGuid,
        List<Port> ports) {
    public Adapter {
        ports = List.copyOf(ports);
    }

    /**
     * One of its ports.
     *
     * @param gbps the nominal rate, such as 2.5, 56 or 400; 0 if it is not known
     * @param gid the one at index 0, which ends in the port's GUID
     * @param linkLayer {@code InfiniBand} or {@code Ethernet}; ibsim says {@code IB}
     */
    public record Port(
            int number,
            PortState state,
            PhysicalState physicalState,
            double gbps,
            boolean fdr10,
            Lid lid,
            int lmc,
            Lid smLid,
            long capabilityMask,
            Gid gid,
            String linkLayer) {
        public Guid guid() {
            return Guid.of(gid.interfaceId());
        }
    }
}
