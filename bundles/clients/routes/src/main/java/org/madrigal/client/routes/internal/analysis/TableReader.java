package org.madrigal.client.routes.internal.analysis;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.runtime.internal.window.InFlight;
import org.madrigal.runtime.internal.window.LossAwareClient;
import org.madrigal.runtime.internal.window.PacketLoss;
import org.madrigal.runtime.internal.window.Window;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;

/** Reads every switch's forwarding tables by directed route, so it needs no subnet manager. A switch that fails is asked no more. */
public final class TableReader {
    private static final int WINDOW = 64;
    private static final int PORTS_PER_MASK = 16;
    private static final int MASK_POSITION_SHIFT = 28;
    private static final int FIRST_MULTICAST = 0xC000;

    private final MadPort port;
    private final MKeyMap keys;
    private final ForwardingTables tables;
    private final List<Node> switches;
    private final LossAwareClient client;

    private record Read(Node node, int block, int position) {}

    /** The topology must be a discovery's from this port, or a sweep's. */
    public TableReader(MadPort port, MKeyMap keys, Topology topology) {
        this.port = port;
        this.keys = keys;
        tables = new ForwardingTables(topology);
        switches = topology.nodes(NodeType.SWITCH);
        switches.stream()
                .filter(node -> node.mainPort().route().isEmpty())
                .forEach(node -> tables.failed(node, "no directed route reaches it"));
        client = new LossAwareClient(port, true, PacketLoss.NONE);
    }

    /** Cancelling the future ends the reading. */
    public CompletableFuture<ForwardingTables> start() {
        int blocks = switches.stream().mapToInt(tables::blocks).max().orElse(0);
        return finish(readUnicast(IntStream.range(0, blocks)).thenCompose(done -> readMulticastFrom(0)));
    }

    /** Reads only the unicast entries that lead to these ports' base LIDs. */
    public CompletableFuture<ForwardingTables> startFor(List<Port> destinations) {
        return finish(readUnicast(destinations.stream()
                .mapToInt(to -> to.lid().value() / LinearForwardingTable.ENTRIES)
                .distinct()));
    }

    private CompletableFuture<ForwardingTables> finish(CompletableFuture<Void> reading) {
        CompletableFuture<ForwardingTables> all = reading.thenApply(done -> tables);
        var unused = all.whenComplete((done, failure) -> client.close());
        return all;
    }

    /** Block by block over all switches, since each takes only a few SMPs at once. */
    private CompletableFuture<Void> readUnicast(IntStream blocks) {
        return run(
                blocks.boxed()
                        .flatMap(block -> switches.stream()
                                .filter(node -> block < tables.blocks(node))
                                .map(node -> new Read(node, block, 0))),
                this::readUnicastBlock);
    }

    /** Not every switch has a MulticastFDBTop. Where none does, the groups are taken to end at the first block that is empty everywhere. */
    private CompletableFuture<Void> readMulticastFrom(int block) {
        int first = FIRST_MULTICAST + block * MulticastForwardingTable.ENTRIES;
        boolean usedBefore = block == 0
                || !tables.multicast()
                        .tailMap(first - MulticastForwardingTable.ENTRIES)
                        .isEmpty();
        List<Read> reads = switches.stream()
                .filter(node -> node.switchInfo()
                        .filter(info -> mayHold(info, first, usedBefore))
                        .isPresent())
                .flatMap(node -> IntStream.rangeClosed(0, node.portCount() / PORTS_PER_MASK)
                        .mapToObj(position -> new Read(node, block, position)))
                .toList();
        return reads.isEmpty()
                ? CompletableFuture.allOf()
                : run(reads.stream(), this::readMulticast).thenCompose(done -> readMulticastFrom(block + 1));
    }

    private static boolean mayHold(SwitchInfo info, int lid, boolean usedBefore) {
        int top = info.get(SwitchInfo.MULTICAST_FDB_TOP);
        return lid - FIRST_MULTICAST < info.get(SwitchInfo.MULTICAST_FDB_CAP) && (top == 0 ? usedBefore : lid <= top);
    }

    private CompletableFuture<Void> run(Stream<Read> all, Function<Read, InFlight<?>> send) {
        Iterator<Read> reads = all.iterator();
        return Window.run(WINDOW, () -> {
            while (reads.hasNext()) {
                Read read = reads.next();
                if (!tables.problems().containsKey(read.node())) {
                    return send.apply(read);
                }
            }
            return null;
        });
    }

    private InFlight<?> readUnicastBlock(Read read) {
        return get(
                read.node(),
                LinearForwardingTable.TYPE,
                read.block(),
                entries -> tables.put(read.node(), read.block(), entries));
    }

    private InFlight<?> readMulticast(Read read) {
        long modifier = (long) read.position() << MASK_POSITION_SHIFT | read.block();
        return get(read.node(), MulticastForwardingTable.TYPE, modifier, masks -> {
            for (int entry = 0; entry < MulticastForwardingTable.ENTRIES; entry++) {
                int lid = FIRST_MULTICAST + read.block() * MulticastForwardingTable.ENTRIES + entry;
                for (int mask = masks.get(MulticastForwardingTable.portMask(entry)); mask != 0; mask &= mask - 1) {
                    tables.addMulticastExit(
                            read.node(), lid, read.position() * PORTS_PER_MASK + Integer.numberOfTrailingZeros(mask));
                }
            }
        });
    }

    private <T extends Attribute<T>> InFlight<T> get(
            Node node, AttributeType<T> type, long modifier, Consumer<T> answered) {
        Request<T> request =
                Request.get(type).modifier(modifier).to(node.mainPort().route().orElseThrow());
        return new InFlight<>(
                        client.send(keys.applyTo(request, port)),
                        answered,
                        failure -> tables.failed(node, String.valueOf(failure.getMessage())))
                .handlingOnlyRemoteFailures();
    }
}
