package org.madrigal.monitor.internal;

import java.time.Instant;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;

record Fault(Kind kind, End near, Optional<End> far, String detail, Instant since) implements Finding {
    @Override
    public String toString() {
        return kind + ": " + near + far.map(end -> " to " + end).orElse("") + ": " + detail;
    }
}
