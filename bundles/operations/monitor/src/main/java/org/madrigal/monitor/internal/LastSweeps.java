package org.madrigal.monitor.internal;

import java.util.List;
import org.madrigal.api.internal.sweep.SweepSource;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Snapshot;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Tells {@code madrigal status} when each subnet was last swept. */
@Component(immediate = true)
public final class LastSweeps implements SweepSource {
    private final Monitor monitor;

    @Activate
    public LastSweeps(@Reference Monitor monitor) {
        this.monitor = monitor;
    }

    @Override
    public List<LastSweep> lastSweeps() {
        return monitor.subnets().stream()
                .map(subnet -> new LastSweep(
                        subnet.uri(), subnet.snapshot().map(Snapshot::time), subnet.problem(), subnet.warnings()))
                .toList();
    }
}
