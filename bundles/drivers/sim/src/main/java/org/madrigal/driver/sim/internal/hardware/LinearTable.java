package org.madrigal.driver.sim.internal.hardware;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.LinearForwardingTable;

/** A switch's exit port for each LID. The built-in SM's routes are computed when they are first needed. */
public final class LinearTable {
    public static final int NO_PORT = LinearForwardingTable.NO_PORT;

    private static final int BLOCK = LinearForwardingTable.ENTRIES;

    private Supplier<byte[]> routing = () -> new byte[0];
    private byte @Nullable [] ports;
    private int top;

    /** A table with no routes, in whole blocks. */
    public static byte[] blank(int lastLid) {
        byte[] table = new byte[(lastLid / BLOCK + 1) * BLOCK];
        Arrays.fill(table, (byte) NO_PORT);
        return table;
    }

    public int exitPort(int lid) {
        byte[] table = ports();
        return lid <= top && lid < table.length ? Byte.toUnsignedInt(table[lid]) : NO_PORT;
    }

    void top(int lastLid) {
        top = lastLid;
    }

    public void replace(Supplier<byte[]> routes) {
        routing = routes;
        ports = null;
    }

    public Payload read(int block) {
        byte[] table = ports();
        int first = block * BLOCK;
        return Payload.wrap(first < table.length ? Arrays.copyOfRange(table, first, first + BLOCK) : blank(0));
    }

    public void write(int block, Payload contents) {
        byte[] table = ports();
        int first = block * BLOCK;
        if (first >= table.length) {
            byte[] longer = blank(Math.min(Math.max(first, 2 * table.length), Lid.LAST_UNICAST.value()));
            System.arraycopy(table, 0, longer, 0, table.length);
            table = longer;
        }
        System.arraycopy(contents.toByteArray(), 0, table, first, BLOCK);
        ports = table;
    }

    private byte[] ports() {
        if (ports == null) {
            ports = routing.get();
        }
        return ports;
    }
}
