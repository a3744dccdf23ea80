package org.madrigal.console.fabric.internal;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.internal.text.Text;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.NodeType;

/**
 * The result of {@code fabric:check}, as {@code --json} prints it.
 *
 * @param causes the unmuted findings by the kind of their cause, the worst first
 * @param notRun by kind, why a check had too little to go by
 * @param incomplete by kind, why a check did not see everything
 */
record Acceptance(
        String verdict,
        String uri,
        String time,
        int switches,
        int adapters,
        int links,
        @Nullable String shard,
        List<Cause> causes,
        List<FindingJson> findings,
        List<String> passed,
        Map<String, String> notRun,
        Map<String, String> incomplete) {

    /** The findings of one kind that follow from no other, and their effects. */
    record Cause(String kind, String severity, String advice, List<FindingJson> findings, List<FindingJson> effects) {
        /** Such as {@code 8 findings, and 16 uneven-uplinks that follow}. */
        String counts() {
            String following = effects.stream()
                    .collect(Collectors.groupingBy(FindingJson::kind, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .map(kind -> kind.getValue() + " " + kind.getKey())
                    .collect(Collectors.joining(", "));
            return findings.size() + (effects.isEmpty() ? "" : ", causing " + following);
        }
    }

    static Acceptance of(Verdict verdict, Subnet subnet, Snapshot sweep) {
        Topology topology = sweep.topology();
        Set<String> found =
                sweep.findings().stream().map(finding -> finding.rule().kind()).collect(Collectors.toSet());
        return new Acceptance(
                Text.word(verdict),
                subnet.uri(),
                sweep.time().toString(),
                topology.nodes(NodeType.SWITCH).size(),
                (int) topology.nodes(NodeType.CA).stream()
                        .filter(node -> !node.isAggregationNode())
                        .count(),
                topology.linkCount(),
                sweep.shard().orElse(null),
                causes(Verdict.unmuted(subnet, sweep), subnet),
                FindingJson.of(sweep.findings(), subnet),
                sweep.rules().stream()
                        .map(Rule::kind)
                        .filter(kind -> !found.contains(kind)
                                && !sweep.skipped().containsKey(kind)
                                && !sweep.incomplete().containsKey(kind))
                        .sorted()
                        .toList(),
                sweep.skipped().entrySet().stream()
                        .filter(check -> !found.contains(check.getKey()))
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one, TreeMap::new)),
                sweep.incomplete());
    }

    /** Each cause, and then its effects. */
    Stream<FindingJson> unmuted() {
        return causes.stream().flatMap(cause -> Stream.concat(cause.findings().stream(), cause.effects().stream()));
    }

    String headline() {
        long count = unmuted().count();
        return Text.format(
                "%s: %s%s%s in %,d %s, %,d %s and %,d %s%s",
                verdict.toUpperCase(Locale.ROOT),
                MonitorCommand.count(count, "finding"),
                count == 0 ? "" : " under " + MonitorCommand.count(causes.size(), "cause"),
                count == findings.size() ? "" : " (and " + (findings.size() - count) + " muted)",
                switches,
                switches == 1 ? "switch" : "switches",
                adapters,
                adapters == 1 ? "adapter" : "adapters",
                links,
                links == 1 ? "link" : "links",
                shard == null ? "" : ", of which only shard " + shard + " was judged");
    }

    /** The kinds that share each reason. */
    static Map<String, List<String>> byReason(Map<String, String> reasons) {
        return reasons.keySet().stream()
                .collect(Collectors.groupingBy(
                        kind -> String.valueOf(reasons.get(kind)), LinkedHashMap::new, Collectors.toList()));
    }

    private static List<Cause> causes(List<Finding> findings, Subnet subnet) {
        Map<Finding.Id, Rule> rules = findings.stream().collect(Collectors.toMap(Finding::id, Finding::rule));
        Predicate<Finding> isEffect =
                finding -> finding.cause().filter(rules::containsKey).isPresent();
        Map<Rule, List<Finding>> byRule = findings.stream()
                .sorted(Comparator.comparing((Finding finding) -> finding.near().name())
                        .thenComparingInt(finding -> finding.near().port()))
                .collect(Collectors.groupingBy(
                        finding -> finding.cause().map(rules::get).orElse(finding.rule())));
        return byRule.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(Rule::severity).reversed().thenComparing(Rule::kind)))
                .map(group -> new Cause(
                        group.getKey().kind(),
                        group.getKey().severity().toString(),
                        group.getKey().advice(),
                        FindingJson.of(
                                group.getValue().stream()
                                        .filter(isEffect.negate())
                                        .toList(),
                                subnet),
                        FindingJson.of(
                                group.getValue().stream().filter(isEffect).toList(), subnet)))
                .toList();
    }
}
