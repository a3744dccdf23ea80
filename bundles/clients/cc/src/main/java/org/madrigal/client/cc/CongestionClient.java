package org.madrigal.client.cc;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;

/**
 * Reads and sets the congestion control of one node. It is immutable, and no method blocks. A future fails with the
 * {@link MadException} of the first request that fails. A node is silent to a request with the wrong key.
 */
public final class CongestionClient {
    public static final ClassFormat CLASS =
            ClassFormat.of("CC", MadClass.of(0x21, 2)).withKeyAt(24);
    public static final AttributeType<ClassPortInfo> CLASS_PORT_INFO = ClassPortInfo.TYPE.in(CLASS);

    private final MadPort port;
    private final Address node;
    private final long key;

    /** For the node at this address, with its CC_Key or 0. */
    public CongestionClient(MadPort port, Address node, long key) {
        this.port = port;
        this.node = node;
        this.key = key;
    }

    /** An attribute that has no blocks, or the first block of one that has. */
    public <A extends Attribute<A>> CompletableFuture<A> get(AttributeType<A> type) {
        return send(Request.get(type), 0);
    }

    /** Gives what the attribute now is. */
    public <A extends Attribute<A>> CompletableFuture<A> set(A value) {
        return send(Request.set(value), 0);
    }

    /** The setting of one port of a switch. */
    public CompletableFuture<SwitchPortCongestionSetting.Element> portSetting(int number) {
        return send(Request.get(SwitchPortCongestionSetting.TYPE), number / SwitchPortCongestionSetting.BLOCK_PORTS)
                .thenApply(block -> block.get(element(number)));
    }

    /** The settings of a switch's ports, from 0 to the last. */
    public CompletableFuture<List<SwitchPortCongestionSetting.Element>> portSettings(int lastPort) {
        return entries(SwitchPortCongestionSetting.TYPE, SwitchPortCongestionSetting.PORTS, lastPort + 1);
    }

    /** Sets one port of a switch. The other ports of its block are sent back as they were read. */
    public CompletableFuture<SwitchPortCongestionSetting.Element> setPortSetting(
            int number, SwitchPortCongestionSetting.Element setting) {
        int block = number / SwitchPortCongestionSetting.BLOCK_PORTS;
        return send(Request.get(SwitchPortCongestionSetting.TYPE), block)
                .thenCompose(read -> send(Request.set(read.with(element(number), setting)), block))
                .thenApply(written -> written.get(element(number)));
    }

    /** An adapter's table, from index 0 to its limit. */
    public CompletableFuture<List<CongestionControlTable.Entry>> table() {
        return get(CongestionControlTable.TYPE)
                .thenCompose(first -> entries(
                        CongestionControlTable.TYPE,
                        CongestionControlTable.ENTRIES,
                        first.get(CongestionControlTable.LIMIT) + 1));
    }

    /** Sets one block of an adapter's table, and the table's limit. */
    public CompletableFuture<CongestionControlTable> setTableBlock(int block, CongestionControlTable contents) {
        return send(Request.set(contents), block);
    }

    /** The first so many entries of a table, block after block. */
    private <A extends Attribute<A>, E extends Attribute<E>> CompletableFuture<List<E>> entries(
            AttributeType<A> type, List<Nested<A, E>> ofBlock, int count) {
        List<E> entries = new ArrayList<>();
        CompletableFuture<?> earlier = CompletableFuture.completedFuture(0);
        for (int block = 0; block * ofBlock.size() < count; block++) {
            int modifier = block;
            earlier = earlier.thenCompose(done -> send(Request.get(type), modifier))
                    .thenAccept(read -> ofBlock.forEach(entry -> entries.add(read.get(entry))));
        }
        return earlier.thenApply(done -> List.copyOf(entries.subList(0, count)));
    }

    private <T> CompletableFuture<T> send(Request<T> request, int modifier) {
        return port.send(request.modifier(modifier).key(key).toDefaultPartition(node));
    }

    private static Nested<SwitchPortCongestionSetting, SwitchPortCongestionSetting.Element> element(int port) {
        return SwitchPortCongestionSetting.PORTS.get(port % SwitchPortCongestionSetting.BLOCK_PORTS);
    }
}
