package org.madrigal.driver.sim.internal.hardware;

import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.PortEvent;
import org.madrigal.topology.Port;
import org.madrigal.wire.Field;
import org.madrigal.wire.Guid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** A physical port, or port 0 of a switch. PortInfo is its register; the fields that packets need are cached. */
public final class SimPort {
    private final SimNode node;
    private final Wiring wiring;
    private final int number;
    private final int id;
    private final Guid guid;
    private final Counters counters;
    private final PortTables tables;
    private final LinkSpeed fastest;

    private PortInfo info;
    private PortState state = PortState.DOWN;
    private int lid;
    private int pathMask;
    private boolean enforcesInbound;
    private boolean enforcesOutbound;

    private LinkSpeed speed;
    private boolean fdr10Enabled;
    private Cable cable = Cable.HEALTHY;
    private @Nullable SimPort peer;
    private @Nullable Consumer<PortEvent> listener;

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

    public SimNode node() {
        return node;
    }

    public int number() {
        return number;
    }

    /** The index of this port in the {@link Wiring}. */
    public int id() {
        return id;
    }

    public Guid guid() {
        return guid;
    }

    public Counters counters() {
        return counters;
    }

    public PortTables tables() {
        return tables;
    }

    public PortInfo info() {
        return info;
    }

    /** Replaces the register, and raises an event for each change that the core can see. */
    public void store(PortInfo changed) {
        PortInfo before = info;
        info = changed;
        unpack();
        if (listener != null) {
            raiseChanges(before, changed);
        }
    }

    public PortState state() {
        return state;
    }

    public void enter(PortState next) {
        store(info.with(PortInfo.STATE, next.code()));
    }

    /** Adds one to a count of violations, which stops at its maximum. */
    public void countViolation(IntField<PortInfo> count) {
        store(info.with(count, Math.min(info.get(count) + 1, count.max())));
    }

    public Lid lid() {
        return Lid.of(lid);
    }

    /** The low bits of a LID that LMC leaves to the sender. */
    public int pathMask() {
        return pathMask;
    }

    public boolean owns(int destination) {
        return destination != 0 && (destination & ~pathMask) == (lid & ~pathMask);
    }

    public boolean admitsInbound(int pKey) {
        return !enforcesInbound || tables.partitions().includes(pKey);
    }

    public boolean admitsOutbound(int pKey) {
        return !enforcesOutbound || tables.partitions().includes(pKey);
    }

    public LinkSpeed fastest() {
        return fastest;
    }

    /** PortInfo alone cannot tell FDR10 from QDR. */
    public LinkSpeed speed() {
        return speed;
    }

    public void trainedTo(LinkSpeed trained) {
        speed = trained;
    }

    public boolean isFdr10Enabled() {
        return fdr10Enabled;
    }

    public void enableFdr10(boolean enabled) {
        fdr10Enabled = enabled && fastest == LinkSpeed.FDR10;
    }

    /** The other end of the cable, pulled or not. */
    public @Nullable SimPort peer() {
        return peer;
    }

    void cableTo(SimPort other) {
        peer = other;
        wiring.connect(this, other);
    }

    public Cable cable() {
        return cable;
    }

    public void replaceCable(Cable replacement) {
        cable = replacement;
    }

    /** The port with this port's LID and queue pairs: port 0 on a switch, else this port. */
    public SimPort endPort() {
        return node.isSwitch() ? node.port(0) : this;
    }

    /** Sends an end port's later events to a listener, which must only queue them. */
    public void onEvent(Consumer<PortEvent> events) {
        listener = events;
    }

    /** Does nothing until this port has a listener. */
    public void raise(PortEvent event) {
        if (listener != null) {
            listener.accept(event);
        }
    }

    private void raiseChanges(PortInfo before, PortInfo after) {
        Predicate<Field<PortInfo, ?>> changed = field -> !before.get(field).equals(after.get(field));
        if (changed.test(PortInfo.LID) || changed.test(PortInfo.LMC)) {
            raise(PortEvent.LID_CHANGED);
        }
        if (changed.test(PortInfo.SM_LID) || changed.test(PortInfo.SM_SL)) {
            raise(PortEvent.SM_CHANGED);
        }
        if (changed.test(PortInfo.GID_PREFIX)) {
            raise(PortEvent.IDENTITY_CHANGED);
        }
        if (changed.test(PortInfo.CAPABILITY_MASK)) {
            raise(PortEvent.CAPABILITIES_CHANGED);
        }
        if (changed.test(PortInfo.STATE)) {
            raise(PortEvent.STATE_CHANGED);
        }
    }

    private void unpack() {
        state = info.state();
        lid = info.get(PortInfo.LID).value();
        pathMask = (1 << info.get(PortInfo.LMC)) - 1;
        enforcesInbound = info.get(PortInfo.PARTITION_ENFORCEMENT_INBOUND) != 0;
        enforcesOutbound = info.get(PortInfo.PARTITION_ENFORCEMENT_OUTBOUND) != 0;
        wiring.open(id, state == PortState.ACTIVE && !enforcesInbound && !enforcesOutbound);
    }
}
