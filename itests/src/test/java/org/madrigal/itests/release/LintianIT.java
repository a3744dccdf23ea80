package org.madrigal.itests.release;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Outcome;

/** Debian's own check of its policy. The package's overrides give the reason for each exception. */
@Tag("slow")
class LintianIT {
    @Test
    void thePackageHasNoErrorAndNoWarning() {
        try (var machine = new Container("lintian")) {
            Outcome report = machine.run("lintian --allow-root --fail-on error,warning " + Container.PACKAGE);

            assertThat(report.status()).as(report.out() + report.err()).isZero();
        }
    }
}
