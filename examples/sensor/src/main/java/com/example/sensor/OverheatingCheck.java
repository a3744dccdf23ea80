package com.example.sensor;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.api.Request;
import org.madrigal.api.metrics.MetricSource;
import org.madrigal.api.metrics.Metrics;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Node;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeType;
import org.osgi.service.component.annotations.Component;

/** Reads every switch at each sweep, for a finding and for a metric. */
@Component(immediate = true)
public final class OverheatingCheck implements Check, MetricSource {
    private static final int LIMIT = 85;

    private final Map<Guid, Integer> lastRead = new ConcurrentHashMap<>();

    @Override
    public Rule rule() {
        return new Rule(
                "overheating", Finding.Severity.CRITICAL, "See that the switch's fans run and its air is free.");
    }

    @Override
    public void run(Inspection sweep) {
        for (Node node : sweep.topology().nodes(NodeType.SWITCH)) {
            // A switch that does not answer must not keep its last temperature.
            lastRead.remove(node.guid());
            sweep.ask(node, Request.get(Temperatures.TYPE), read -> {
                lastRead.put(node.guid(), read.hottest());
                if (read.hottest() > LIMIT) {
                    sweep.report(node, read.hottest() + " °C in the " + read.get(Temperatures.PLACE));
                }
            });
        }
    }

    @Override
    public void collect(Metrics metrics) {
        Metrics.Family celsius = metrics.gauge("sensor_celsius", "The hottest sensor of a switch", "guid");
        lastRead.forEach((guid, degrees) -> celsius.add(degrees, guid.toString()));
    }
}
