package org.madrigal.console.fabric.internal;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Mute;

/** A mute, as {@code --json} prints it. */
record MuteJson(
        int id,
        @Nullable End node,
        @Nullable String kind,
        @Nullable String until,
        @Nullable String accepted,
        String reason,
        String created) {

    static MuteJson of(Mute mute) {
        return new MuteJson(
                mute.id(),
                mute.node().orElse(null),
                mute.kind().orElse(null),
                mute.until().map(Instant::toString).orElse(null),
                mute.accepted().orElse(null),
                mute.reason(),
                mute.created().toString());
    }
}
