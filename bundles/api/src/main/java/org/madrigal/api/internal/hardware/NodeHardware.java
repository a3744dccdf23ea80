package org.madrigal.api.internal.hardware;

import java.util.Optional;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/**
 * The registers of a node that has no subnet management agent of its own, as one of its ports reaches them.
 *
 * <p>It keeps what it is given and acts on it. The agent checks keys, values and state transitions, and keeps port and
 * block numbers within the capacities that the attributes report.
 */
public interface NodeHardware {
    /** With this port's GUID and number, which is 0 on a switch. */
    NodeInfo nodeInfo();

    NodeDescription description();

    /** With the M_Key, and with no meaning in LocalPort. */
    PortInfo portInfo(int port);

    /**
     * Stores a port's settings. Its states and its active width and speed are not settings, and stay. Enabled widths and
     * speeds take effect when the link next trains. ClientReregister raises the event and is not stored.
     */
    void configure(int port, PortInfo settings);

    /** Arms or activates a port whose link is up, or with {@link PortState#DOWN} makes the link train again. */
    void changeState(int port, PortState state);

    /** Disables a port, or enables it and makes its link train again. */
    void enable(int port, boolean enabled);

    MlnxExtPortInfo vendorPortInfo(int port);

    /** Stores the enabled speeds. */
    void configureVendor(int port, MlnxExtPortInfo settings);

    /** Empty unless the node is a switch. */
    Optional<SwitchInfo> switchInfo();

    /** Stores a switch's settings. A 1 in PortStateChange clears that bit, and a 0 leaves it. */
    void configureSwitch(SwitchInfo settings);

    /** One block of a table, laid out as its attribute is. */
    Payload read(Table table, int port, int block);

    void write(Table table, int port, int block, Payload contents);

    /**
     * Counts an SMP that was dropped for its M_Key, and starts the lease unless it runs already or its period is 0. When
     * the lease runs out, the port's protect bits become 0.
     */
    void keyRefused();

    /** Stops the lease, since somebody has the M_Key. */
    void keyMatched();

    /** A node's tables. Blocks count from 0, and a table that a switch has once is that of port 0. */
    enum Table {
        GUIDS,
        P_KEYS,
        /** The port is the exit port. On a switch the block is the entry port, and elsewhere 0. */
        SL_TO_VL,
        /** Blocks 0 and 1 are of low priority, 2 and 3 of high. */
        VL_ARBITRATION,
        LINEAR_FORWARDING,
        /** The block is 16 times the block of LIDs, plus the group of 16 ports. */
        MULTICAST_FORWARDING
    }
}
