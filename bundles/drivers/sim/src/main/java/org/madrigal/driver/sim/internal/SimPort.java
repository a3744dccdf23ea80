package org.madrigal.driver.sim.internal;

import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** A physical port, or port 0 of a switch. PortInfo is its register; what packets need of that is kept unpacked. */
final class SimPort {
    private final SimNode node;
    private final Wiring wiring;
    private final int number;
    private final int id;
    private final Guid guid;
    private final Counters counters;
    private final PortTables tables;
    private final LinkSpeed fastest;

    private volatile PortInfo info;
    private PortState state = PortState.DOWN;
    private int lid;
    private int pathMask;
    private boolean enforcesInbound;
    private boolean enforcesOutbound;

    private volatile LinkSpeed speed;
    private volatile boolean fdr10Enabled;
    private volatile Cable cable = Cable.SOUND;
    private @Nullable SimPort peer;
    private @Nullable EndPort end;

    SimPort(SimNode node, Port described, PowerOnDefaults.Register initial, Wiring wiring, DoubleSupplier seconds) {
        this.node = node;
        this.wiring = wiring;
        number = described.number();
        id = node.firstId() + number;
        counters = new Counters(seconds, wiring, id);
        // Dumps leave out the GUID of an adapter's port that has no cable.
        guid = described.guid().value() != 0
                ? described.guid()
                : Guid.of(described.node().guid().value() + described.endPort().number());
        tables = new PortTables(guid);
        fastest = initial.speed();
        speed = fastest;
        fdr10Enabled = fastest == LinkSpeed.FDR10;
        info = initial.info();
        unpack();
    }

    SimNode node() {
        return node;
    }

    int number() {
        return number;
    }

    /** Its place in the {@link Wiring}. */
    int id() {
        return id;
    }

    Guid guid() {
        return guid;
    }

    Counters counters() {
        return counters;
    }

    PortTables tables() {
        return tables;
    }

    PortInfo info() {
        return info;
    }

    /** Replaces the register, and tells the core of what it can see. */
    void store(PortInfo changed) {
        PortInfo before = info;
        info = changed;
        unpack();
        if (end != null) {
            end.announceChanges(before, changed);
        }
    }

    PortState state() {
        return state;
    }

    void enter(PortState next) {
        store(info.with(PortInfo.STATE, next.code()));
    }

    /** Adds one to a count of violations, which stops at its maximum. */
    void countViolation(IntField<PortInfo> count) {
        store(info.with(count, Math.min(info.get(count) + 1, count.max())));
    }

    Lid lid() {
        return Lid.of(lid);
    }

    /** The low bits of a LID that LMC leaves to the sender. */
    int pathMask() {
        return pathMask;
    }

    boolean owns(int destination) {
        return destination != 0 && (destination & ~pathMask) == (lid & ~pathMask);
    }

    boolean admitsInbound(int pKey) {
        return !enforcesInbound || tables.partitions().includes(pKey);
    }

    boolean admitsOutbound(int pKey) {
        return !enforcesOutbound || tables.partitions().includes(pKey);
    }

    LinkSpeed fastest() {
        return fastest;
    }

    /** PortInfo alone cannot tell FDR10 from QDR. */
    LinkSpeed speed() {
        return speed;
    }

    void trainedTo(LinkSpeed trained) {
        speed = trained;
    }

    boolean isFdr10Enabled() {
        return fdr10Enabled;
    }

    void enableFdr10(boolean enabled) {
        fdr10Enabled = enabled && fastest == LinkSpeed.FDR10;
    }

    /** The other end of the cable, pulled or not. */
    @Nullable
    SimPort peer() {
        return peer;
    }

    void cableTo(SimPort other) {
        peer = other;
        wiring.connect(this, other);
    }

    Cable cable() {
        return cable;
    }

    void replaceCable(Cable replacement) {
        cable = replacement;
    }

    /** Where a packet that comes in here and is for this node ends. Null until the fabric is attached to the core. */
    @Nullable
    EndPort end() {
        return end != null ? end : node.port(0).end;
    }

    void attached(EndPort attached) {
        end = attached;
    }

    private void unpack() {
        PortInfo register = info;
        state = register.state();
        lid = register.get(PortInfo.LID).value();
        pathMask = (1 << register.get(PortInfo.LMC)) - 1;
        enforcesInbound = register.get(PortInfo.PARTITION_ENFORCEMENT_INBOUND) != 0;
        enforcesOutbound = register.get(PortInfo.PARTITION_ENFORCEMENT_OUTBOUND) != 0;
        wiring.open(id, state == PortState.ACTIVE && !enforcesInbound && !enforcesOutbound);
    }
}
