package org.madrigal.client.routes.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.runtime.internal.window.Steps;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Destination;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.SwitchInfo;

/** A range of one switch's unicast or multicast forwarding table, as far as it has been read. */
public final class SwitchTable implements Steps.Job {
    public static final int FIRST_MULTICAST = 0xC000;
    public static final int LAST_MULTICAST = 0xFFFE;
    static final int PORTS_PER_MASK = 16;

    private static final int MASK_POSITION_SHIFT = 28;

    private final MadPort port;
    private final Switch owner;
    private final boolean multicast;
    private final int first;
    private final int last;
    // By the attribute modifier.
    private final Map<Long, LinearForwardingTable> unicastBlocks = new HashMap<>();
    private final Map<Long, MulticastForwardingTable> multicastBlocks = new HashMap<>();

    /**
     * The switch whose table it is.
     *
     * @param where the address as a heading shows it
     */
    public record Switch(Destination address, String where, NodeInfo node, String name, SwitchInfo info) {
        public int portCount() {
            return node.get(NodeInfo.NUM_PORTS);
        }
    }

    public SwitchTable(MadPort port, Switch owner, boolean multicast, int first, int last) {
        this.port = port;
        this.owner = owner;
        this.multicast = multicast;
        this.first = first;
        this.last = last;
    }

    public Switch owner() {
        return owner;
    }

    public int first() {
        return first;
    }

    public int last() {
        return last;
    }

    @Override
    public Steps steps() {
        var steps = new Steps();
        if (multicast) {
            IntStream.rangeClosed(first, last)
                    .boxed()
                    .flatMap(this::maskModifiers)
                    .distinct()
                    .forEach(modifier -> read(steps, MulticastForwardingTable.TYPE, modifier, multicastBlocks));
        } else if (first <= last) {
            LongStream.rangeClosed(block(first), block(last))
                    .forEach(block -> read(steps, LinearForwardingTable.TYPE, block, unicastBlocks));
        }
        return steps;
    }

    /** Those whose entries were read. */
    public IntStream lids() {
        return IntStream.rangeClosed(first, last)
                .filter(lid -> multicast
                        ? maskModifiers(lid).allMatch(multicastBlocks::containsKey)
                        : unicastBlocks.containsKey(block(lid)));
    }

    public int exit(int lid) {
        return Objects.requireNonNull(unicastBlocks.get(block(lid)))
                .get(LinearForwardingTable.port(lid % LinearForwardingTable.ENTRIES));
    }

    public boolean isRouted(int lid) {
        return multicast ? masks(lid).anyMatch(mask -> mask != 0) : exit(lid) <= owner.portCount();
    }

    /** A multicast LID's masks, each for 16 ports, from the lowest. */
    public IntStream masks(int lid) {
        return maskModifiers(lid)
                .mapToInt(modifier -> Objects.requireNonNull(multicastBlocks.get(modifier))
                        .get(MulticastForwardingTable.portMask(lid % MulticastForwardingTable.ENTRIES)));
    }

    /** The ports that a multicast LID leaves by. */
    public List<Integer> exits(int lid) {
        int[] masks = masks(lid).toArray();
        return IntStream.rangeClosed(0, owner.portCount())
                .filter(exit -> (masks[exit / PORTS_PER_MASK] >> (exit % PORTS_PER_MASK) & 1) != 0)
                .boxed()
                .toList();
    }

    private <A extends Attribute<A>> void read(Steps steps, AttributeType<A> type, long modifier, Map<Long, A> blocks) {
        steps.add(
                () -> port.send(Request.get(type).modifier(modifier).to(owner.address())),
                block -> blocks.put(modifier, block));
    }

    private static long block(int lid) {
        return (long) lid / LinearForwardingTable.ENTRIES;
    }

    private Stream<Long> maskModifiers(int lid) {
        int block = (lid - FIRST_MULTICAST) / MulticastForwardingTable.ENTRIES;
        return LongStream.rangeClosed(0, owner.portCount() / PORTS_PER_MASK)
                .mapToObj(position -> position << MASK_POSITION_SHIFT | block);
    }
}
