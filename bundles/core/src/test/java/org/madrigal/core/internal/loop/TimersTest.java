package org.madrigal.core.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.madrigal.api.driver.EventLoop;

class TimersTest {
    @Test
    void timersFireByDeadlineThenByAgeWhateverIsCancelledAndWhereverTheClockWraps() {
        var random = new Random(1);
        var timers = new Timers();
        long start = Long.MAX_VALUE - 50;
        List<int[]> expected = new ArrayList<>();
        List<int[]> fired = new ArrayList<>();
        Map<int[], EventLoop.Timer> handles = new HashMap<>();
        for (int i = 0; i < 2000; i++) {
            int[] delay = {random.nextInt(100)};
            expected.add(delay);
            handles.put(delay, timers.add(start + delay[0], () -> fired.add(delay)));
            if (random.nextInt(3) == 0) {
                handles.get(expected.remove(random.nextInt(expected.size()))).cancel();
            }
        }

        for (Runnable due = timers.takeDue(start + 100); due != null; due = timers.takeDue(start + 100)) {
            due.run();
        }

        expected.sort(Comparator.comparingInt(delay -> delay[0]));
        assertThat(fired).usingElementComparator((a, b) -> a == b ? 0 : 1).containsExactlyElementsOf(expected);
    }
}
