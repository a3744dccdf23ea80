package org.madrigal.console.fabric.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;

/** A finding, as {@code --json} prints it. */
record FindingJson(
        String kind, String severity, End near, @Nullable End far, String detail, String since, String advice) {
    static FindingJson of(Finding finding) {
        return new FindingJson(
                finding.rule().kind(),
                finding.severity().toString(),
                finding.near(),
                finding.far().orElse(null),
                finding.detail(),
                finding.since().toString(),
                finding.rule().advice());
    }

    static List<FindingJson> of(List<Finding> findings) {
        return findings.stream().map(FindingJson::of).toList();
    }
}
