package org.madrigal.client.discovery;

import java.util.List;
import org.madrigal.topology.Topology;

/**
 * What a discovery found.
 *
 * @param topology all that answered, with the local port as its origin
 * @param problems what is missing from it or doubtful, in the order met
 * @param requests how many were sent, retries aside
 */
public record Discovered(Topology topology, List<Problem> problems, int requests) {
    public Discovered {
        problems = List.copyOf(problems);
    }
}
