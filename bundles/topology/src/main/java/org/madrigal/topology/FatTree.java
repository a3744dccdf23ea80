package org.madrigal.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.topology.internal.Identity;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;

/**
 * Generates a fat tree of three tiers from switches of k ports: k pods of k/2 leaves and k/2 spines, (k/2)² cores,
 * and k/2 hosts on each leaf. The same k always gives the same GUIDs, LIDs and names, such as {@code host-00001},
 * {@code leaf-01-01}, {@code spine-01-01} and {@code core-001}. Links are 4x HDR, and the origin is the first host.
 */
public final class FatTree {
    /** The largest tree that fits one subnet, with 47,824 LIDs. */
    private static final int MAX_RADIX = 56;

    private static final int VENDOR = 0x0002C9;
    private static final int QUANTUM = 0xD2F0;
    private static final int CONNECT_X6 = 0x101B;

    // Locally administered, so that no real device has one.
    private static final long FIRST_GUID = 0x0200_0000_0000_0000L;

    private final TopologyBuilder builder = Topology.builder();
    private final SwitchInfo switchInfo = SwitchInfo.TYPE.zero().with(SwitchInfo.ENHANCED_PORT0, 1);
    private final int radix;
    private final int half;
    private int nodes;
    private int hosts;

    private FatTree(int radix) {
        this.radix = radix;
        half = radix / 2;
    }

    /** The tree with this k, which is even and from 2 to 56: the largest that fits one subnet. */
    public static Topology of(int radix) {
        if (radix < 2 || radix > MAX_RADIX || radix % 2 != 0) {
            throw new IllegalArgumentException(
                    "a fat tree's k is an even number from 2 to " + MAX_RADIX + ", not " + radix);
        }
        return new FatTree(radix).build();
    }

    private Topology build() {
        List<List<Node>> spines =
                IntStream.rangeClosed(1, radix).mapToObj(this::addPod).toList();
        for (int index = 0; index < half * half; index++) {
            Node core = addSwitch(String.format(Locale.ROOT, "core-%03d", index + 1));
            for (int pod = 0; pod < radix; pod++) {
                link(core.port(pod + 1), spines.get(pod).get(index / half).port(half + index % half + 1));
            }
        }
        return builder.build();
    }

    /** Returns the pod's spines. On leaves and spines the lower half of the ports lead down. */
    private List<Node> addPod(int pod) {
        List<Node> leaves = IntStream.rangeClosed(1, half)
                .mapToObj(number -> addLeaf(pod, number))
                .toList();
        List<Node> spines = new ArrayList<>();
        for (int number = 1; number <= half; number++) {
            Node spine = addSwitch(String.format(Locale.ROOT, "spine-%02d-%02d", pod, number));
            for (int leaf = 0; leaf < half; leaf++) {
                link(spine.port(leaf + 1), leaves.get(leaf).port(half + number));
            }
            spines.add(spine);
        }
        return spines;
    }

    private Node addLeaf(int pod, int number) {
        List<Node> below = Stream.generate(this::addHost).limit(half).toList();
        Node leaf = addSwitch(String.format(Locale.ROOT, "leaf-%02d-%02d", pod, number));
        for (int host = 0; host < half; host++) {
            link(leaf.port(host + 1), below.get(host).port(1));
        }
        return leaf;
    }

    private Node addHost() {
        return add(NodeType.CA, CONNECT_X6, 1, String.format(Locale.ROOT, "host-%05d", ++hosts));
    }

    private Node addSwitch(String name) {
        Node node = add(NodeType.SWITCH, QUANTUM, radix, name);
        builder.switchInfo(node, switchInfo);
        return node;
    }

    private Node add(NodeType type, int device, int ports, String name) {
        Lid lid = Lid.of(++nodes);
        Guid guid = Guid.of(FIRST_GUID + 16L * lid.value());
        int port = type == NodeType.SWITCH ? 0 : 1;
        Node node = builder.add(
                new Identity(type, ports, VENDOR, device, guid, guid).seenThrough(port, Guid.of(guid.value() + port)));
        builder.describe(node, NodeDescription.of(name)).lid(node.port(port), lid, 0);
        return node;
    }

    private void link(Port one, Port other) {
        builder.link(one, other, LinkWidth.X4, LinkSpeed.HDR);
    }
}
