package org.madrigal.console.fabric.internal;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.console.CommandFailure;
import org.madrigal.monitor.Subnet;
import org.madrigal.runtime.internal.time.Times;
import picocli.CommandLine.Option;

/** A command that judges counters by their growth, and so needs two sweeps. */
abstract class WatchingCommand extends MonitorCommand {
    private static final Duration SHORTEST = Duration.ofSeconds(1);

    @Option(
            names = "--watch",
            paramLabel = "<time>",
            description = "First watch the counters for so long, such as 60s or 10m.")
    private @Nullable String watch;

    /** Makes the first of the two sweeps, unless the monitor has one or the fabric has no counters. */
    final void watch(Subnet subnet) throws InterruptedException {
        Optional<Duration> asked = Optional.ofNullable(watch)
                .map(text -> Times.span(text)
                        .orElseThrow(() ->
                                new CommandFailure("--watch takes a span such as 60s or 10m, not '" + text + "'")));

        if (asked.isPresent() || (subnet.snapshot().isEmpty() && !isCopy())) {
            sweep(subnet.sweep());
            Thread.sleep(asked.orElse(SHORTEST).toMillis());
        }
    }

    final boolean isCopy() throws InterruptedException {
        return port().hardware(FabricControl.class)
                .filter(FabricControl::isCopy)
                .isPresent();
    }
}
