package org.madrigal.monitor.internal.requests;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;

/** Requests that follow one another, usually to one node. Its methods run on the event loop, one at a time. */
public interface RequestSequence {
    /** Null once there is nothing more to ask. */
    @Nullable
    Step<?> next();

    /** A request, and what to do with its answer or the lack of one. */
    record Step<T>(Request<T> request, Consumer<T> answered, Consumer<MadException> failed) {}
}
