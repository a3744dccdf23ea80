package org.madrigal.core.internal.send;

import java.util.Optional;
import org.madrigal.api.Completion;
import org.madrigal.api.MadException;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.core.internal.stats.Counter;

record SendCompletion(
        long id,
        Request<?> request,
        Outcome outcome,
        int unansweredTries,
        Optional<Received> response,
        Optional<MadException> failure)
        implements Completion {

    Counter counter() {
        return switch (outcome) {
            case SENT -> Counter.SENDS_SENT;
            case ANSWERED -> Counter.SENDS_ANSWERED;
            case TIMED_OUT -> Counter.SENDS_TIMED_OUT;
            case CANCELLED -> Counter.SENDS_CANCELLED;
            case FLUSHED -> Counter.SENDS_FLUSHED;
            case FAILED -> Counter.SENDS_FAILED;
        };
    }
}
