package org.madrigal.web.internal;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Snapshot;

record FindingJson(
        String kind, String severity, End near, @Nullable End far, String detail, Instant since, String advice) {
    static List<FindingJson> allOf(Snapshot sweep) {
        return sweep.findings().stream()
                .map(finding -> new FindingJson(
                        finding.rule().kind(),
                        finding.severity().toString(),
                        finding.near(),
                        finding.far().orElse(null),
                        finding.detail(),
                        finding.since(),
                        finding.rule().advice()))
                .toList();
    }
}
