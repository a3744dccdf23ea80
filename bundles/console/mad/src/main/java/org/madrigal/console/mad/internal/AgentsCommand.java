package org.madrigal.console.mad.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.agent.Claim;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.AgentReport;
import org.madrigal.api.status.Platform;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "mad:agents",
        description = "List the agents with their claims, what shadows, blocks or fails them, and refused jars.")
public final class AgentsCommand extends ConsoleCommand {
    @Option(
            names = {"-v", "--verbose"},
            description = "Show each agent's port filter and every claim.")
    private boolean verbose;

    @Override
    protected void run() throws Exception {
        Stream<Agent> refusedJars = services(ProblemSource.class).stream()
                .flatMap(source -> source.problems().stream())
                .filter(problem -> problem.kind() == InstanceProblem.Kind.REFUSED_JAR)
                .map(Agent::of);
        List<Agent> agents = Stream.concat(
                        service(Platform.class).agents().stream().map(Agent::of), refusedJars)
                .toList();
        report(agents, () -> {
            table(
                    List.of("Agent", "Bundle", "Rank", "State", "Classes", "Handled", "Failed", "Refused", "Queued"),
                    agents,
                    Agent::cells);
            agents.forEach(this::printNotes);
        });
    }

    private void printNotes(Agent agent) {
        if (verbose && !agent.state().equals(Agent.REFUSED)) {
            note(
                    agent,
                    "serves " + (agent.ports().isEmpty() ? "every port" : agent.ports())
                            + (agent.nonBlocking() ? ", on the event loop" : ""));
            agent.claims().forEach(claim -> note(agent, "claims " + claim));
        }
        agent.shadowed().forEach((claim, winner) -> note(agent, claim + " is shadowed by " + winner));
        if (agent.problem() != null) {
            note(agent, agent.problem());
        }
    }

    private void note(Agent agent, String text) {
        out().println(Printable.of(agent.name() + ": " + text));
    }

    record Agent(
            String name,
            String bundle,
            int ranking,
            String state,
            String ports,
            boolean nonBlocking,
            List<String> classes,
            List<String> claims,
            Map<String, String> shadowed,
            long handled,
            long failed,
            long refused,
            int queued,
            @Nullable String problem) {
        static final String REFUSED = "refused";

        /** A refused jar has a row under its file's name, since its agents are not known. */
        static Agent of(InstanceProblem jar) {
            String file = jar.source().substring(jar.source().lastIndexOf('/') + 1);
            return new Agent(
                    file,
                    jar.subject(),
                    0,
                    REFUSED,
                    "",
                    false,
                    List.of(),
                    List.of(),
                    Map.of(),
                    0,
                    0,
                    0,
                    0,
                    jar.cause());
        }

        static Agent of(AgentReport report) {
            Map<String, String> shadowed = new TreeMap<>();
            report.shadowed().forEach((claim, winner) -> shadowed.put(claim.toString(), winner));
            return new Agent(
                    report.name(),
                    report.bundle(),
                    report.ranking(),
                    Text.word(report.state()),
                    report.ports(),
                    report.nonBlocking(),
                    report.claims().stream()
                            .map(claim -> claim.madClass().toString())
                            .distinct()
                            .toList(),
                    report.claims().stream().map(Claim::toString).toList(),
                    shadowed,
                    report.handled(),
                    report.failed(),
                    report.refused(),
                    report.queued(),
                    report.problem().orElse(null));
        }

        List<?> cells() {
            return List.of(name, bundle, ranking, state, String.join(", ", classes), handled, failed, refused, queued);
        }
    }
}
