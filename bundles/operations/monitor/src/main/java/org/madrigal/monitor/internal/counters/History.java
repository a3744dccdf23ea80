package org.madrigal.monitor.internal.counters;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.monitor.Sample;
import org.madrigal.topology.Node;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** The rates of recent sweeps. On a large fabric the memory allowed for them ends before their number does. */
public final class History {
    private static final long BUDGET = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);
    private static final int VALUES = 4;
    private static final int BYTES_PER_NODE = 64;

    private final Deque<Frame> frames = new ArrayDeque<>();
    private long bytes;

    /** For each node, {@link #VALUES} for each port, or NaN. */
    private record Frame(Instant time, Map<Guid, float[]> nodes, long bytes) {}

    public void add(Instant time, SweptPorts statuses, int depth) {
        Map<Guid, float[]> nodes = new HashMap<>();
        for (SweptPort status : statuses.all()) {
            if (status.hasRates()) {
                Node node = status.port().node();
                float[] values = nodes.computeIfAbsent(node.guid(), guid -> blank(node));
                int at = (status.port().number() - 1) * VALUES;
                values[at] = (float) status.rate(Counter.XMIT_DATA).orElse(0);
                values[at + 1] = (float) status.rate(Counter.RCV_DATA).orElse(0);
                values[at + 2] = (float) status.errorRate().orElse(0);
                values[at + 3] = (float) status.rate(Counter.XMIT_WAIT).orElse(0);
            }
        }
        long size = nodes.values().stream()
                .mapToLong(values -> BYTES_PER_NODE + (long) values.length * Float.BYTES)
                .sum();
        append(new Frame(time, nodes, size), depth);
    }

    public synchronized List<Sample> of(Guid node, int port) {
        List<Sample> samples = new ArrayList<>();
        for (Frame frame : frames) {
            float[] values = frame.nodes().get(node);
            int at = (port - 1) * VALUES;
            if (values != null && port >= 1 && port <= values.length / VALUES && !Float.isNaN(values[at])) {
                samples.add(new Rates(frame.time(), values[at], values[at + 1], values[at + 2], values[at + 3]));
            }
        }
        return Collections.unmodifiableList(samples);
    }

    private synchronized void append(Frame frame, int depth) {
        frames.addLast(frame);
        bytes += frame.bytes();
        while (frames.size() > depth || bytes > BUDGET) {
            bytes -= frames.removeFirst().bytes();
        }
    }

    private static float[] blank(Node node) {
        var values = new float[node.portCount() * VALUES];
        Arrays.fill(values, Float.NaN);
        return values;
    }

    private record Rates(Instant time, double transmitBytes, double receiveBytes, double errors, double waitTicks)
            implements Sample {}
}
