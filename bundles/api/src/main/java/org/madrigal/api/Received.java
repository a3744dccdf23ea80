package org.madrigal.api;

import java.util.Optional;
import org.madrigal.wire.Address;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Mad;

/** A message that came in, and from where. Immutable, and its bytes are its own, so it may be kept. */
public final class Received {
    private final Mad mad;
    private final Address source;
    private final int localQp;
    private final int entryPort;
    private final Form form;

    private Received(Mad mad, Address source, int localQp, int entryPort, Form form) {
        this.mad = mad;
        this.source = source;
        this.localQp = localQp;
        this.entryPort = entryPort;
        this.form = form;
    }

    /** One packet, as a driver hands it over. */
    public static Received of(Mad mad, Address source, int localQp, int entryPort) {
        return new Received(mad, source, localQp, entryPort, Form.PACKET);
    }

    /** With the same addressing, another MAD. */
    public Received with(Mad other) {
        return new Received(other, source, localQp, entryPort, form);
    }

    /** Marks this as a whole RMPP message, which nobody must acknowledge again. */
    public Received reassembled() {
        return new Received(mad, source, localQp, entryPort, Form.REASSEMBLED);
    }

    /** Marks this as the start of an RMPP message whose rest may be missing, as ibsim's full packets are. */
    public Received cutShort() {
        return new Received(mad, source, localQp, entryPort, Form.CUT_SHORT);
    }

    public Mad mad() {
        return mad;
    }

    /** The total length: one set of headers and all the data. */
    public int length() {
        return mad.length();
    }

    /** The sender, with the P_Key index and SL that it used. Replies go here. */
    public Address source() {
        return source;
    }

    public Optional<Grh> grh() {
        return Optional.ofNullable(source.grh());
    }

    /** The number of the queue pair that received it. */
    public int localQp() {
        return localQp;
    }

    /** The physical port that it came in on, which on a switch can be any. */
    public int entryPort() {
        return entryPort;
    }

    /** Whether this is a single packet of an RMPP transfer. Clients and agents never see one. */
    public boolean isSegment() {
        return form == Form.PACKET && mad.isRmpp();
    }

    /** Whether data may be missing at its end: see {@link #cutShort}. */
    public boolean isCutShort() {
        return form == Form.CUT_SHORT;
    }

    @Override
    public String toString() {
        return mad + " from " + source;
    }

    private enum Form {
        PACKET,
        REASSEMBLED,
        CUT_SHORT
    }
}
