package org.madrigal.web.internal;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.Platform;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Node;
import org.madrigal.wire.Guid;

/** The JSON routes of docs/page.md. They read the last sweep, and send no MAD. */
record Api(
        @Nullable Platform platform,
        @Nullable Monitor monitor,
        @Nullable NodeFinder finder,
        Supplier<List<ProblemSource>> problems) {
    private static final Pattern NODE = Pattern.compile("/nodes/([^/]+)(?:/ports/(\\d{1,3}))?");

    record Match(Guid guid, String name) {}

    /** To find nothing is an answer too. */
    record Search(List<Match> nodes, @Nullable String problem) {}

    Object get(String path, Query query) throws Refusal {
        return switch (path) {
            case "/subnets" -> subnets();
            case "/agents" -> core().agents().stream().map(AgentJson::of).toList();
            case "/problems" ->
                problems.get().stream()
                        .flatMap(source -> source.problems().stream())
                        .map(ProblemJson::of)
                        .toList();
            case "/findings" -> ofLastSweep(subnet(query), FindingJson::allOf);
            case "/fabric" -> ofLastSweep(subnet(query), FabricJson::of);
            case "/events" -> new EventsRoute(subnet(query), finder).get(query, Instant.now());
            case "/mutes" -> subnet(query).mutes().stream().map(MuteJson::of).toList();
            case "/nodes" -> search(lastSweep(subnet(query)), query.text("name").orElse(""));
            default -> nodeOrPort(path, query);
        };
    }

    private List<SubnetJson> subnets() throws Refusal {
        List<Subnet> watched = monitor == null ? List.of() : monitor.subnets();
        return core().ports().stream()
                .map(port -> SubnetJson.of(
                        port,
                        watched.stream()
                                .filter(subnet -> subnet.uri().equals(port.uri()))
                                .findFirst(),
                        Instant.now()))
                .toList();
    }

    private Object nodeOrPort(String path, Query query) throws Refusal {
        Matcher route = NODE.matcher(path);
        if (!route.matches()) {
            throw Refusal.notFound("there is no route " + path);
        }
        Subnet subnet = subnet(query);
        Snapshot sweep = lastSweep(subnet);
        Node node = one(sweep, route.group(1));
        Guid guid = node.guid();
        if (route.group(2) == null) {
            return NodeJson.of(node, sweep);
        }
        int number = Integer.parseInt(route.group(2));
        if (number == 0 || !node.hasPort(number)) {
            throw Refusal.notFound(guid + " has ports 1 to " + node.portCount() + ", not " + number);
        }
        return PortJson.of(node.port(number), sweep, subnet);
    }

    private Node one(Snapshot sweep, String text) throws Refusal {
        if (Values.isGuid(text)) {
            Guid guid = Guid.parse(text);
            return sweep.topology().node(guid).orElseThrow(() -> Refusal.notFound("the fabric has no node " + guid));
        }
        Search found = search(sweep, text);
        if (found.nodes().size() != 1) {
            throw Refusal.notFound(Objects.requireNonNullElse(
                    found.problem(),
                    "'" + text + "' fits " + found.nodes().size() + " nodes, which nodes?name= lists"));
        }
        return sweep.topology().node(found.nodes().get(0).guid()).orElseThrow();
    }

    private Search search(Snapshot sweep, String text) throws Refusal {
        if (finder == null) {
            throw Refusal.unavailable("the bundle org.madrigal.client.discovery is not running");
        }
        try {
            return new Search(
                    finder.find(sweep.topology(), text).stream()
                            .map(node -> new Match(node.guid(), node.name()))
                            .toList(),
                    null);
        } catch (IllegalArgumentException e) {
            return new Search(List.of(), e.getMessage());
        }
    }

    private Platform core() throws Refusal {
        if (platform == null) {
            throw Refusal.unavailable("the bundle org.madrigal.core is not running");
        }
        return platform;
    }

    private Subnet subnet(Query query) throws Refusal {
        String uri = query.text("subnet").orElse(null);
        if (monitor == null) {
            throw Refusal.unavailable("the bundle org.madrigal.monitor is not running");
        }
        return monitor.subnets().stream()
                .filter(subnet -> uri == null || subnet.uri().equals(uri))
                .findFirst()
                .orElseThrow(() -> uri == null
                        ? Refusal.unavailable("no port is open")
                        : Refusal.notFound("the monitor watches no subnet " + uri));
    }

    private static Object ofLastSweep(Subnet subnet, BiFunction<Snapshot, Subnet, Object> json) throws Refusal {
        return json.apply(lastSweep(subnet), subnet);
    }

    private static Snapshot lastSweep(Subnet subnet) throws Refusal {
        return subnet.snapshot()
                .orElseThrow(() -> Refusal.unavailable(subnet.problem().orElse("the first sweep has not ended")));
    }
}
