package org.madrigal.driver.verbs.internal.host;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;

/**
 * The port that a URI selects. QP0 and QP1 are on the same device, except on a multi-plane port, as XDR has.
 *
 * @param smi the device and port of QP0, if there is one
 * @param otherPlanes the other ports of that device which are planes of this port
 * @param isSmDisabled whether {@code smi} has the capability IsSMdisabled, as a virtual function does
 */
public record SelectedPort(
        PortName gsi, PortName smi, List<PortName> otherPlanes, boolean isRoce, boolean isSmDisabled) {
    /** The reason why the port cannot send to this address. Empty if it can. */
    public Optional<IOException> addressError(Address to) {
        if (isRoce && to.grh() == null) {
            return Optional.of(new IOException(gsi + " is a RoCE port, which has no LIDs: address the peer by GID"));
        }
        if (!isRoce && to.lid().equals(Lid.UNASSIGNED)) {
            return Optional.of(new IOException(gsi + " is an InfiniBand port, where every packet needs a LID"));
        }
        return Optional.empty();
    }

    /** Whether the port was selected without its SMI device, which is there now. An administrator adds that at any time. */
    public boolean hasGainedSmiDevice(Sysfs sysfs) {
        return isSmDisabled
                && SysfsFolder.ifReadable(() ->
                                new HostPorts(sysfs).select(gsi.toString()).selected())
                        .filter(now -> !now.isSmDisabled)
                        .isPresent();
    }
}
