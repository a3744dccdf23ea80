package org.madrigal.web.internal;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Mute;

record MuteJson(
        int id,
        @Nullable End node,
        @Nullable String kind,
        @Nullable Instant until,
        @Nullable String accepted,
        String reason,
        Instant created) {
    static MuteJson of(Mute mute) {
        return new MuteJson(
                mute.id(),
                mute.node().orElse(null),
                mute.kind().orElse(null),
                mute.until().orElse(null),
                mute.accepted().orElse(null),
                mute.reason(),
                mute.created());
    }
}
