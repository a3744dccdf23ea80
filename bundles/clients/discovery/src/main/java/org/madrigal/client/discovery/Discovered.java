package org.madrigal.client.discovery;

import java.util.List;
import org.madrigal.topology.Topology;

/** What a discovery found. Immutable. */
public final class Discovered {
    private final Topology topology;
    private final List<Problem> problems;
    private final int requests;
    private final int lostTries;

    /** Public so that a topology from a file can stand in for a discovery. */
    public Discovered(Topology topology, List<Problem> problems, int requests) {
        this(topology, problems, requests, 0);
    }

    public Discovered(Topology topology, List<Problem> problems, int requests, int lostTries) {
        this.lostTries = lostTries;
        this.topology = topology;
        this.problems = List.copyOf(problems);
        this.requests = requests;
    }

    /** All that answered, with the local port as its origin. */
    public Topology topology() {
        return topology;
    }

    /** What is missing from the topology or doubtful, in the order met. */
    public List<Problem> problems() {
        return problems;
    }

    /** How many were sent, retries aside. */
    public int requests() {
        return requests;
    }

    /** How many tries timed out, of the requests that were answered in the end. */
    public int lostTries() {
        return lostTries;
    }

    @Override
    public String toString() {
        return topology + " by " + requests + " requests, with " + problems.size() + " problems";
    }
}
