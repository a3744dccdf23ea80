package org.madrigal.console.fabric.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;

/** A finding, as {@code --json} prints it. */
record FindingJson(
        String kind, String severity, End near, @Nullable End far, String detail, String since) {
    static FindingJson of(Finding finding) {
        return new FindingJson(
                finding.kind().toString(),
                finding.severity().toString(),
                finding.near(),
                finding.far().orElse(null),
                finding.detail(),
                finding.since().toString());
    }

    static List<FindingJson> of(List<Finding> findings) {
        return findings.stream().map(FindingJson::of).toList();
    }
}
