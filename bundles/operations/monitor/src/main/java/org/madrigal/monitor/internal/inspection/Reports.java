package org.madrigal.monitor.internal.inspection;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.findings.Fault;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.sweep.SweepFacts;
import org.madrigal.topology.Port;
import org.madrigal.wire.Printable;

/** The faults that one run of a check has reported. Any thread may use it. */
final class Reports {
    static final int LONGEST_DETAIL = 1_000;

    private final Rule rule;
    private final SweepFacts facts;
    private final Map<Fault.Key, Entry> entries = new LinkedHashMap<>();
    private final Map<Fault.Key, Finding.Id> effects = new HashMap<>();

    Reports(Rule rule, SweepFacts facts) {
        this.rule = rule;
        this.facts = facts;
    }

    static String line(String text) {
        return Printable.of(text.substring(0, Math.min(text.length(), LONGEST_DETAIL)));
    }

    /** Gives the first report on the port, if there was one. */
    synchronized Inspection.Report add(Finding.Scope scope, Port near, Optional<End> far, String detail) {

        Fault fault = Fault.found(rule, scope, named(End.of(near)), far.map(this::named), line(detail), facts.now());
        return entries.computeIfAbsent(fault.key(), key -> new Entry(fault));
    }

    /** Those of this instance's shard. */
    synchronized List<Fault> faults() {
        return entries.values().stream()
                .map(entry -> entry.fault.affecting(List.copyOf(entry.affected)))
                .filter(this::isOwn)
                .toList();
    }

    /** Also those whose cause another shard reports. */
    synchronized Map<Fault.Key, Finding.Id> effects() {
        return Map.copyOf(effects);
    }

    boolean isOwn(Fault fault) {
        return fault.scope() == Finding.Scope.SUBNET
                || facts.shard().owns(fault.near().node());
    }

    /** A plan's ports do not have the map's names yet. */
    private End named(End end) {
        return facts.fabric()
                .names()
                .name(end.node())
                .map(name -> new End(end.node(), end.port(), name))
                .orElse(end);
    }

    private final class Entry implements Inspection.Report {
        private final Fault fault;
        private final Set<End> affected = new LinkedHashSet<>();

        Entry(Fault fault) {
            this.fault = fault;
        }

        @Override
        public void affects(Port endPort) {
            synchronized (Reports.this) {
                affected.add(End.of(endPort.endPort()));
            }
        }

        @Override
        public void explains(String kind, Port port) {
            synchronized (Reports.this) {
                Stream.concat(Stream.of(port), port.peer().stream())
                        .map(end -> new Fault.Key(kind, PortId.of(end)))
                        .filter(effect -> !effect.equals(fault.key()))
                        .forEach(effect -> effects.putIfAbsent(effect, fault.id()));
            }
        }
    }
}
