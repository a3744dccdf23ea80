package org.madrigal.web.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;

record FindingJson(
        String kind,
        String severity,
        End near,
        @Nullable End far,
        String detail,
        Instant since,
        String advice,
        String scope,
        @Nullable String link,
        @Nullable Instant unseenSince,
        Finding.@Nullable Id cause,
        List<End> affected,
        @Nullable MuteJson mute) {
    static List<FindingJson> allOf(Snapshot sweep, Subnet subnet) {
        return sweep.findings().stream()
                .map(finding -> of(finding, subnet.muteOf(finding)))
                .toList();
    }

    static FindingJson of(Finding finding, Optional<Mute> mute) {
        return new FindingJson(
                finding.rule().kind(),
                finding.severity().toString(),
                finding.near(),
                finding.far().orElse(null),
                finding.detail(),
                finding.since(),
                finding.rule().advice(),
                Values.word(finding.scope()),
                finding.link().orElse(null),
                finding.unseenSince().orElse(null),
                finding.cause().orElse(null),
                finding.affected(),
                mute.map(MuteJson::of).orElse(null));
    }
}
