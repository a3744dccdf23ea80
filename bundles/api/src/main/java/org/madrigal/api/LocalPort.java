package org.madrigal.api;

import java.util.List;
import java.util.OptionalInt;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortState;

/** An immutable snapshot of a local port's identity and addresses. Drivers make it with {@link #builder}. */
public final class LocalPort {
    private static final int FULL_DEFAULT = 0xFFFF;
    private static final int LIMITED_DEFAULT = 0x7FFF;

    private final String device;
    private final String nodeName;
    private final NodeInfo node;
    private final PortState state;
    private final Lid lid;
    private final int lmc;
    private final Lid smLid;
    private final int smServiceLevel;
    private final Gid gid;
    private final List<Integer> pKeys;
    private final OptionalInt defaultPKeyIndex;

    private final List<Integer> otherPlanes;

    private LocalPort(Builder from) {
        otherPlanes = from.otherPlanes;
        device = from.device;
        nodeName = from.nodeName;
        node = from.node;
        state = from.state;
        lid = from.lid;
        lmc = from.lmc;
        smLid = from.smLid;
        smServiceLevel = from.smServiceLevel;
        gid = Gid.of(from.gidPrefix, node.get(NodeInfo.PORT_GUID));
        pKeys = from.pKeys;
        int index = pKeys.indexOf(pKeys.contains(FULL_DEFAULT) ? FULL_DEFAULT : LIMITED_DEFAULT);
        defaultPKeyIndex = index < 0 ? OptionalInt.empty() : OptionalInt.of(index);
    }

    /** Starts from a port that is down and has no LID. The NodeInfo's LocalPort is this port's number. */
    public static Builder builder(String device, NodeInfo node) {
        return new Builder(device, node);
    }

    /** The device's name on this host, such as {@code mlx5_0}. */
    public String device() {
        return device;
    }

    /** The node description. It is text from the fabric: escape it for wherever it goes. */
    public String nodeName() {
        return nodeName;
    }

    public NodeInfo node() {
        return node;
    }

    /** 0 on a switch. */
    public int number() {
        return node.get(NodeInfo.LOCAL_PORT);
    }

    public PortState state() {
        return state;
    }

    /**
     * The base LID. Use it only if it {@linkplain Lid#isUnicast is unicast}: a subnet manager may not have run, and
     * RoCE has none.
     */
    public Lid lid() {
        return lid;
    }

    /** The port answers to 2 to this power of LIDs, from its base. */
    public int lmc() {
        return lmc;
    }

    /** Where the SM and SA are; {@link Lid#UNASSIGNED} until one has configured the port. */
    public Lid smLid() {
        return smLid;
    }

    public int smServiceLevel() {
        return smServiceLevel;
    }

    /** The GID at index 0. */
    public Gid gid() {
        return gid;
    }

    /** The partition table, by P_Key index. */
    public List<Integer> pKeys() {
        return pKeys;
    }

    /** Where the table has the default partition: its full key 0xffff, or else its limited key 0x7fff. Empty if it has neither. */
    public OptionalInt defaultPKeyIndex() {
        return defaultPKeyIndex;
    }

    /** Where the port has several planes, as XDR does: the first hops of the routes into those that discovery does not walk. */
    public List<Integer> otherPlanes() {
        return otherPlanes;
    }

    @Override
    public String toString() {
        return device + "/" + number();
    }

    /**
     * Collects what a driver knows, on one thread. Unless told otherwise, the port has the link-local prefix and the
     * default partition.
     */
    public static final class Builder {
        private static final List<Integer> DEFAULT_PARTITION = List.of(FULL_DEFAULT);

        private final String device;
        private final NodeInfo node;
        private String nodeName = "";
        private PortState state = PortState.DOWN;
        private Lid lid = Lid.UNASSIGNED;
        private int lmc;
        private Lid smLid = Lid.UNASSIGNED;
        private int smServiceLevel;
        private long gidPrefix = Gid.LINK_LOCAL_PREFIX;
        private List<Integer> pKeys = DEFAULT_PARTITION;

        private List<Integer> otherPlanes = List.of();

        private Builder(String device, NodeInfo node) {
            this.device = device;
            this.node = node;
        }

        public Builder nodeName(String name) {
            nodeName = name;
            return this;
        }

        public Builder state(PortState portState) {
            state = portState;
            return this;
        }

        public Builder lid(Lid base, int maskControl) {
            lid = base;
            lmc = maskControl;
            return this;
        }

        public Builder subnetManager(Lid at, int serviceLevel) {
            smLid = at;
            smServiceLevel = serviceLevel;
            return this;
        }

        public Builder gidPrefix(long prefix) {
            gidPrefix = prefix;
            return this;
        }

        public Builder pKeys(List<Integer> table) {
            pKeys = List.copyOf(table);
            return this;
        }

        public Builder otherPlanes(List<Integer> planes) {
            otherPlanes = List.copyOf(planes);
            return this;
        }

        public LocalPort build() {
            return new LocalPort(this);
        }
    }
}
