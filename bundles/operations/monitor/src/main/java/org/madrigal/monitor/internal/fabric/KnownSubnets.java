package org.madrigal.monitor.internal.fabric;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.monitor.internal.state.Values;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;

/**
 * The subnets that one local port has led to, the present one first. They are told apart by their nodes, so a cable that is moved
 * to another fabric and back loses nothing. Version 1 of the file {@code fabric} holds one topology and no more.
 */
public record KnownSubnets(List<KnownSubnet> all) {
    public static final int VERSION = 2;
    public static final KnownSubnets NONE = new KnownSubnets(List.of());

    static final int LIMIT = 8;

    /** The one that has the most of the found nodes. Where the local node is all that can be compared, the present one. */
    public Optional<KnownSubnet> matching(Topology found) {
        return all.stream()
                .filter(known -> shared(known, found) > 0)
                .max(Comparator.comparingLong(known -> shared(known, found)))
                .or(() -> present()
                        .filter(known -> found.nodes().size() == 1
                                || known.topology().nodes().size() == 1));
    }

    public Optional<KnownSubnet> present() {
        return all.stream().findFirst();
    }

    /** Makes a subnet the present one, in place of its earlier self. Others that were last seen before {@code oldest} go. */
    public KnownSubnets enter(KnownSubnet present, Optional<KnownSubnet> earlier, Instant oldest) {
        Stream<KnownSubnet> others = all.stream()
                .filter(known ->
                        !earlier.equals(Optional.of(known)) && known.lastSeen().isAfter(oldest));
        return new KnownSubnets(
                Stream.concat(Stream.of(present), others).limit(LIMIT).toList());
    }

    /** The subnet that the port led to first, if that is not the present one. */
    public Optional<KnownSubnet> left() {
        return all.stream()
                .min(Comparator.comparing(KnownSubnet::firstSeen))
                .filter(first -> !first.equals(all.get(0)));
    }

    /** Whether a node is known, but not in the present subnet. */
    public boolean isElsewhere(Guid node) {
        return all.stream()
                .filter(known -> known.topology().node(node).isPresent())
                .findFirst()
                .filter(known -> !known.equals(all.get(0)))
                .isPresent();
    }

    public void writeTo(DataOutput out) throws IOException {
        Values.writeList(out, all, (to, known) -> known.writeTo(to));
    }

    public static KnownSubnets readFrom(DataInput in, int version) throws IOException {
        return new KnownSubnets(
                version == 1
                        ? List.of(new KnownSubnet(
                                TopologyCodec.read(in), Instant.EPOCH, Values.LAST_TIME, Optional.empty()))
                        : Values.readList(in, KnownSubnet::readFrom));
    }

    /** The local node does not count, since its ports can be on different subnets. */
    private static long shared(KnownSubnet known, Topology found) {
        return found.nodes().stream()
                .filter(node -> node != found.origin().node()
                        && known.topology().node(node.guid()).isPresent())
                .count();
    }
}
