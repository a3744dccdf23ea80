package org.madrigal.core.internal.loop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;

/** A binary heap of deadlines whose entries know their place, since nearly every timer is cancelled. */
final class Timers {
    private final List<Entry> heap = new ArrayList<>();
    private long added;

    EventLoop.Timer add(long deadline, Runnable task) {
        var entry = new Entry(deadline, added++, task);
        heap.add(entry);
        settle(entry, heap.size() - 1);
        return entry;
    }

    long nanosToNext(long now) {
        return heap.isEmpty() ? Long.MAX_VALUE : Math.max(0, heap.get(0).deadline - now);
    }

    @Nullable
    Runnable takeDue(long now) {
        if (nanosToNext(now) > 0) {
            return null;
        }
        Entry first = heap.get(0);
        first.cancel();
        return first.task;
    }

    private void settle(Entry entry, int start) {
        int at = start;
        while (at > 0 && entry.isBefore(heap.get((at - 1) / 2))) {
            place(heap.get((at - 1) / 2), at);
            at = (at - 1) / 2;
        }
        for (int child = 2 * at + 1; child < heap.size(); child = 2 * at + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1).isBefore(heap.get(child))) {
                child++;
            }
            if (!heap.get(child).isBefore(entry)) {
                break;
            }
            place(heap.get(child), at);
            at = child;
        }
        place(entry, at);
    }

    private void place(Entry entry, int index) {
        heap.set(index, entry);
        entry.index = index;
    }

    private final class Entry implements EventLoop.Timer {
        private static final int GONE = -1;

        final long deadline;
        final long order;
        final Runnable task;
        int index;

        Entry(long deadline, long order, Runnable task) {
            this.deadline = deadline;
            this.order = order;
            this.task = task;
        }

        boolean isBefore(Entry other) {
            return deadline == other.deadline ? order < other.order : deadline - other.deadline < 0;
        }

        @Override
        public void cancel() {
            if (index == GONE) {
                return;
            }
            Entry last = heap.remove(heap.size() - 1);
            if (index < heap.size()) {
                settle(last, index);
            }
            index = GONE;
        }
    }
}
