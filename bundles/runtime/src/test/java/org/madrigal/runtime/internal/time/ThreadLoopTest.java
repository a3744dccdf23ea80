package org.madrigal.runtime.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ThreadLoopTest {
    @Test
    void closingRunsTheTasksThatAreDueAndDropsTheRest() {
        List<String> ran = new CopyOnWriteArrayList<>();
        var loop = new ThreadLoop("test");
        loop.execute(() -> {
            throw new AssertionError("a failure ends only its task");
        });
        loop.execute(() -> ran.add("due"));
        loop.schedule(Duration.ofHours(1).toNanos(), () -> ran.add("timer"));

        loop.close(Duration.ofMinutes(1));
        loop.execute(() -> ran.add("late"));

        assertThat(ran).containsExactly("due");
    }
}
