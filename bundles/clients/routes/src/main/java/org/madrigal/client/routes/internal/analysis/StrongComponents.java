package org.madrigal.client.routes.internal.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tarjan's algorithm, with a stack of its own, since a chain of channels can be longer than the thread's. */
final class StrongComponents {
    private static final int DONE = Integer.MAX_VALUE;

    private final IntFunction<int[]> successors;
    private final int[] order;
    private final int[] lowest;
    private final Deque<Integer> open = new ArrayDeque<>();
    private final Deque<Frame> path = new ArrayDeque<>();
    private final List<BitSet> found = new ArrayList<>();
    private int entered;

    private record Frame(int vertex, PrimitiveIterator.OfInt rest) {}

    private StrongComponents(int vertices, IntFunction<int[]> successors) {
        this.successors = successors;
        order = new int[vertices];
        lowest = new int[vertices];
    }

    /** Those of more than one vertex. */
    static List<BitSet> of(int vertices, IntFunction<int[]> successors) {
        var search = new StrongComponents(vertices, successors);
        for (int start = 0; start < vertices; start++) {
            if (search.order[start] == 0) {
                search.searchFrom(start);
            }
        }
        return search.found;
    }

    private void searchFrom(int start) {
        enter(start);
        while (!path.isEmpty()) {
            Frame top = path.element();
            if (!top.rest().hasNext()) {
                leave(path.pop().vertex());
                continue;
            }
            int next = top.rest().nextInt();
            if (order[next] == 0) {
                enter(next);
            } else {
                lowest[top.vertex()] = Math.min(lowest[top.vertex()], order[next]);
            }
        }
    }

    private void enter(int vertex) {
        order[vertex] = ++entered;
        lowest[vertex] = entered;
        open.push(vertex);
        path.push(new Frame(vertex, IntStream.of(successors.apply(vertex)).iterator()));
    }

    private void leave(int vertex) {
        if (lowest[vertex] < order[vertex]) {
            int parent = path.element().vertex();
            lowest[parent] = Math.min(lowest[parent], lowest[vertex]);
            return;
        }
        if (open.element() == vertex) {
            order[open.pop()] = DONE;
            return;
        }
        var component = new BitSet();
        while (!component.get(vertex)) {
            component.set(open.element());
            order[open.pop()] = DONE;
        }
        found.add(component);
    }
}
