package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.fabric.KnownSubnet;
import org.madrigal.monitor.internal.fabric.KnownSubnets;
import org.madrigal.monitor.internal.findings.CheckResult;
import org.madrigal.monitor.internal.findings.Fault;
import org.madrigal.monitor.internal.findings.FindingLog;
import org.madrigal.topology.FatTree;
import org.madrigal.wire.Guid;

class LimitsTest {
    @Test
    void theOldestEventsLoseWhatTheyCutOff() {
        var rule = new Rule("outage", Finding.Severity.CRITICAL, "");
        var near = new End(Guid.of(1), 0, "leaf");
        Fault outage = Fault.found(rule, Finding.Scope.NODE, near, Optional.empty(), "", Bench.START)
                .affecting(Collections.nCopies(50_000, near));
        var log = new FindingLog();
        for (int sweep = 0; sweep < 5; sweep++) {
            List<Fault> found = sweep % 2 == 0 ? List.of(outage) : List.of();
            var result = new CheckResult(
                    rule, found, Map.of(), Set.of(), Duration.ZERO, Optional.empty(), Optional.empty(), false);
            log.update(List.of(result), node -> false, Bench.START, 100);
        }

        assertThat(log.events())
                .extracting(event -> event.finding().affected().size())
                .containsExactly(0, 50_000, 50_000, 50_000, 50_000);
    }

    @Test
    void theSubnetThatWasLeftLongestAgoIsForgotten() {
        KnownSubnets subnets = KnownSubnets.NONE;
        for (int visit = 1; visit <= 9; visit++) {
            subnets = subnets.enter(
                    KnownSubnet.first(FatTree.of(2), Instant.ofEpochSecond(visit)), Optional.empty(), Instant.EPOCH);
        }

        assertThat(subnets.all())
                .extracting(known -> known.firstSeen().getEpochSecond())
                .containsExactly(9L, 8L, 7L, 6L, 5L, 4L, 3L, 2L);
    }
}
