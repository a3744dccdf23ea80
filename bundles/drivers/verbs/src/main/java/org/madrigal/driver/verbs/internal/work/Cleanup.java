package org.madrigal.driver.verbs.internal.work;

import java.util.ArrayDeque;
import java.util.Deque;

/** What has been acquired so far, to be released in reverse: at the close, or when a later step of opening fails. */
public final class Cleanup implements AutoCloseable {
    private final Deque<Runnable> releases = new ArrayDeque<>();

    public void add(Runnable release) {
        releases.push(release);
    }

    /** Moves everything to a new owner, so that the end of a try-with-resources releases nothing. */
    public Cleanup keep() {
        var kept = new Cleanup();
        kept.releases.addAll(releases);
        releases.clear();
        return kept;
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }
}
