package org.madrigal.web.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.status.PortReport;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;

/** A configured port, and how the watch on its subnet is going. */
record SubnetJson(
        String uri,
        boolean simulated,
        String state,
        boolean watched,
        @Nullable String problem,
        List<String> warnings,
        @Nullable Sweep sweep,
        Instant now) {

    static SubnetJson of(PortReport port, Optional<Subnet> subnet, Instant now) {
        return new SubnetJson(
                port.uri(),
                port.simulated(),
                Values.word(port.state()),
                subnet.isPresent(),
                port.problem().or(() -> subnet.flatMap(Subnet::problem)).orElse(null),
                subnet.map(Subnet::warnings).orElse(List.of()),
                subnet.flatMap(Subnet::snapshot).map(Sweep::of).orElse(null),
                now);
    }

    record Sweep(
            Instant time,
            double seconds,
            int requests,
            int ports,
            long read,
            @Nullable String shard,
            int findings) {
        static Sweep of(Snapshot sweep) {
            return new Sweep(
                    sweep.time(),
                    sweep.duration().toNanos() / 1e9,
                    sweep.requests(),
                    sweep.ports().size(),
                    sweep.ports().stream().filter(PortStatus::isCurrent).count(),
                    sweep.shard().orElse(null),
                    sweep.findings().size());
        }
    }
}
