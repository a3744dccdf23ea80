package org.madrigal.console.ib.internal.node;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SlToVlTable;
import org.madrigal.wire.smp.SwitchInfo;
import org.madrigal.wire.smp.VlArbitrationTable;

/** The tables of a port, which smpquery reads block by block. */
final class PortTables {
    private static final int LOW_PRIORITY_BLOCK = 1;
    private static final int HIGH_PRIORITY_BLOCK = 3;
    private static final int LONGEST_ARBITRATION = 2 * VlArbitrationTable.ENTRIES;

    private PortTables() {}

    static Answer partitions(RemoteNode node, int port) throws InterruptedException {
        NodeInfo info = node.infoWithPort(port);
        int capacity = info.nodeType() == NodeType.SWITCH && port != 0
                ? node.get(SwitchInfo.TYPE, 0).get(SwitchInfo.PARTITION_ENFORCEMENT_CAP)
                : info.get(NodeInfo.PARTITION_CAP);
        List<String> keys = new ArrayList<>();
        for (int block = 0; keys.size() < capacity; block++) {
            PKeyTable table = node.get(PKeyTable.TYPE, (long) port << 16 | block);
            PKeyTable.TYPE.fields().forEach(key -> keys.add(key.text(table)));
        }
        return numbered("pkeys", keys, capacity, 8);
    }

    static Answer guids(RemoteNode node) throws InterruptedException {
        int capacity = node.get(PortInfo.TYPE, 0).get(PortInfo.GUID_CAP);
        List<String> guids = new ArrayList<>();
        for (int block = 0; guids.size() < capacity; block++) {
            GuidInfo table = node.get(GuidInfo.TYPE, block);
            GuidInfo.TYPE.fields().forEach(guid -> guids.add(guid.text(table)));
        }
        return numbered("guids", guids, capacity, 2);
    }

    private static Answer numbered(String kind, List<String> entries, int capacity, int perLine) {
        var text = new StringBuilder();
        for (int first = 0; first < capacity; first += perLine) {
            text.append(Text.format("%4d: %s\n", first, String.join(" ", entries.subList(first, first + perLine))));
        }
        return new Answer(
                text + Text.format("%d %s capacity for this port\n", capacity, kind),
                Map.of(kind, entries.subList(0, capacity)));
    }

    static Answer serviceLevels(RemoteNode node, int port) throws InterruptedException {
        NodeInfo info = node.infoWithPort(port);
        boolean isSwitch = info.nodeType() == NodeType.SWITCH;
        int out = isSwitch ? port : 0;
        List<Integer> levels = IntStream.range(0, SlToVlTable.ENTRIES).boxed().toList();
        var text =
                new StringBuilder("# SL2VL table: " + node.target() + "\n#                 SL: " + row("%2d", levels));
        List<LaneMap> maps = new ArrayList<>();
        for (int in = 0; in <= (isSwitch ? info.get(NodeInfo.NUM_PORTS) : 0); in++) {
            SlToVlTable table = node.get(SlToVlTable.TYPE, in << 8 | out);
            List<Integer> lanes = levels.stream()
                    .map(level -> table.get(SlToVlTable.lane(level)))
                    .toList();
            maps.add(new LaneMap(in, out, lanes));
            text.append(Text.format("ports: in %2d, out %2d: %s", in, out, row("%2d", lanes)));
        }
        return new Answer(text.toString(), Map.of("tables", maps));
    }

    static Answer arbitration(RemoteNode node, int port) throws InterruptedException {
        Map<String, List<Weight>> tables = new LinkedHashMap<>();
        String where = node.target() + " port " + port;
        if (port == 0
                && node.info().nodeType() == NodeType.SWITCH
                && !node.get(SwitchInfo.TYPE, 0).hasEnhancedPort0()) {
            return new Answer("# No VLArbitration tables (BSP0): " + where + "\n", tables);
        }
        PortInfo info = node.get(PortInfo.TYPE, port);
        int low = info.get(PortInfo.VL_ARBITRATION_LOW_CAP);
        int high = info.get(PortInfo.VL_ARBITRATION_HIGH_CAP);
        tables.put("Low", weights(node, port, LOW_PRIORITY_BLOCK, low));
        tables.put("High", weights(node, port, HIGH_PRIORITY_BLOCK, high));

        var text =
                new StringBuilder(Text.format("# VLArbitration tables: %s LowCap %d HighCap %d\n", where, low, high));
        tables.forEach((priority, weights) -> {
            for (int first = 0; first < weights.size(); first += VlArbitrationTable.ENTRIES) {
                List<Weight> block =
                        weights.subList(first, Math.min(weights.size(), first + VlArbitrationTable.ENTRIES));
                text.append(first == 0 ? "# " + priority + " priority VL Arbitration Table:" : "");
                text.append("\nVL    : ")
                        .append(row("0x%-2X", block.stream().map(Weight::lane).toList()));
                text.append("WEIGHT: ")
                        .append(row("0x%-2X", block.stream().map(Weight::weight).toList()));
            }
        });
        return new Answer(text.toString(), tables);
    }

    private static List<Weight> weights(RemoteNode node, int port, int firstBlock, int capacity)
            throws InterruptedException {
        int count = Math.min(capacity, LONGEST_ARBITRATION);
        List<Weight> weights = new ArrayList<>();
        for (long block = firstBlock; weights.size() < count; block++) {
            VlArbitrationTable table = node.get(VlArbitrationTable.TYPE, block << 16 | port);
            for (int i = 0; i < VlArbitrationTable.ENTRIES; i++) {
                weights.add(new Weight(table.get(VlArbitrationTable.lane(i)), table.get(VlArbitrationTable.weight(i))));
            }
        }
        return weights.subList(0, count);
    }

    private static String row(String cell, List<Integer> values) {
        return values.stream().map(value -> Text.format(cell, value)).collect(Collectors.joining("|", "|", "|\n"));
    }

    record LaneMap(int in, int out, List<Integer> lanes) {}

    record Weight(int lane, int weight) {}
}
