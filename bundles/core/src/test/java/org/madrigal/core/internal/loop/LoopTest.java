package org.madrigal.core.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class LoopTest {
    private final Loop loop = new Loop(() -> 0, Assertions::fail);
    private final List<String> ran = new ArrayList<>();

    @Test
    void tasksRunInTheOrderGivenWhicheverThreadGaveThem() {
        loop.execute(() -> {
            give("own");
            CompletableFuture.runAsync(() -> give("another thread's")).join();
            give("own, later");
        });

        loop.turn();

        assertThat(ran).containsExactly("own", "another thread's", "own, later");
    }

    @Test
    void aTaskThatTheLastTurnGaveIsNotLost() {
        loop.schedule(0, () -> {
            give("last");
            loop.stop();
        });

        loop.turn();
        give("after the end");

        assertThat(ran).containsExactly("last", "after the end");
    }

    private void give(String name) {
        loop.execute(() -> ran.add(name));
    }
}
