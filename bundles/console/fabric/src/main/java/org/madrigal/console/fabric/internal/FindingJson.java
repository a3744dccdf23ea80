package org.madrigal.console.fabric.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Subnet;

/** A finding, as {@code --json} prints it. */
record FindingJson(
        String kind,
        String severity,
        End near,
        @Nullable End far,
        String detail,
        String since,
        String advice,
        @Nullable String link,
        @Nullable String unseenSince,
        Finding.@Nullable Id cause,
        List<End> affected,
        @Nullable MuteJson mute) {

    static FindingJson of(Finding finding, Optional<Mute> mute) {
        return new FindingJson(
                finding.rule().kind(),
                finding.severity().toString(),
                finding.near(),
                finding.far().orElse(null),
                finding.detail(),
                finding.since().toString(),
                finding.rule().advice(),
                finding.link().orElse(null),
                finding.unseenSince().map(Instant::toString).orElse(null),
                finding.cause().orElse(null),
                finding.affected(),
                mute.map(MuteJson::of).orElse(null));
    }

    static List<FindingJson> of(List<Finding> findings, Subnet subnet) {
        return findings.stream()
                .map(finding -> of(finding, subnet.muteOf(finding)))
                .toList();
    }
}
