package org.madrigal.monitor.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.client.sa.SaClient;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.Report;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the SA report changes of topology. Without it they show at the next discovery, or in the counters. */
final class TrapSubscriptions implements ReportListener {
    private static final int LINK_STATE_CHANGED = 128;
    private static final int DESCRIPTION_OR_CAPABILITIES_CHANGED = 144;
    private static final List<InformInfo> SUBSCRIPTIONS = Stream.of(
                    Report.GidChange.IN_SERVICE,
                    Report.GidChange.OUT_OF_SERVICE,
                    LINK_STATE_CHANGED,
                    DESCRIPTION_OR_CAPABILITIES_CHANGED)
            .map(InformInfo::trap)
            .toList();

    private static final Logger LOG = LoggerFactory.getLogger(TrapSubscriptions.class);

    private final Consumer<MadPort> changed;
    private final Map<Subscriber, List<Hold<InformInfo>>> holds = new HashMap<>();

    private record Subscriber(SaClient client, MadPort port) {}

    TrapSubscriptions(Consumer<MadPort> changed) {
        this.changed = changed;
    }

    /** Keeps subscriptions on these ports and no others. */
    synchronized void follow(@Nullable SaClient client, List<MadPort> ports) {
        List<Subscriber> wanted = client == null
                ? List.of()
                : ports.stream().map(port -> new Subscriber(client, port)).toList();
        for (Subscriber subscriber : List.copyOf(holds.keySet())) {
            if (!wanted.contains(subscriber)) {
                Objects.requireNonNull(holds.remove(subscriber)).forEach(Hold::close);
            }
        }
        wanted.forEach(subscriber -> holds.computeIfAbsent(subscriber, TrapSubscriptions::subscribe));
    }

    @Override
    public void reported(MadPort port, Report report) {
        if (SUBSCRIPTIONS.stream().anyMatch(subscription -> subscription.covers(report))) {
            changed.accept(port);
        }
    }

    @Override
    public void missed(MadPort port) {
        changed.accept(port);
    }

    private static List<Hold<InformInfo>> subscribe(Subscriber subscriber) {
        List<Hold<InformInfo>> made = SUBSCRIPTIONS.stream()
                .map(subscription -> subscriber.client().subscribe(subscriber.port(), subscription))
                .toList();
        for (Hold<InformInfo> hold : made) {
            var unused = hold.granted().whenComplete((granted, failure) -> {
                if (failure instanceof MadException refusal) {
                    LOG.warn(
                            "The SA of {} will not report changes: {}",
                            subscriber.port().uri(),
                            refusal.getMessage());
                }
            });
        }
        return made;
    }
}
