package org.madrigal.core.internal.agents;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.hosting.PortFilter;
import org.madrigal.core.internal.hosting.Rank;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/** Who claims what, at one moment. Immutable, so that swapping it is atomic and reading it takes no lock. */
public final class DispatchTable {
    private static final Comparator<Candidate> PRECEDENCE = Comparator.comparing(Candidate::rank)
            .thenComparing(candidate -> candidate.claim().attributeId().isEmpty());

    private final List<Candidate> all;
    private final Map<Key, List<Candidate>> byKey;

    DispatchTable(Stream<Candidate> candidates) {
        all = candidates.sorted(PRECEDENCE).toList();
        byKey = all.stream()
                .collect(Collectors.groupingBy(candidate ->
                        new Key(candidate.claim().madClass(), candidate.claim().method())));
    }

    /**
     * The agent or vacancy that a request goes to, if there is one.
     *
     * @param after the rank of the agent that declined it, if one did
     */
    public @Nullable Candidate find(
            Mad request, Predicate<PortFilter> selected, @Nullable Rank after, EventLoop clock) {
        int attribute = request.attributeId();
        for (Candidate candidate : byKey.getOrDefault(new Key(request.madClass(), request.method()), List.of())) {
            if (candidate.claim().attributeId().orElse(attribute) == attribute
                    && (after == null || candidate.rank().compareTo(after) > 0)
                    && !(candidate instanceof Candidate.Vacancy vacancy && vacancy.until() - clock.nanoTime() <= 0)
                    && selected.test(candidate.ports())) {
                return candidate;
            }
        }
        return null;
    }

    /** In order of precedence. */
    public Stream<Candidate.Route> routes() {
        return all.stream().filter(Candidate.Route.class::isInstance).map(Candidate.Route.class::cast);
    }

    private record Key(MadClass madClass, Method method) {}
}
