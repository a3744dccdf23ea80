package org.madrigal.monitor.internal.checks;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.client.discovery.Problem;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.topology.Port;

/** Why the sweep could not read some nodes. The monitor's own {@link Inspection} has it, from planning its requests. */
public interface ReadFailures {
    static ReadFailures of(Inspection sweep) {
        return (ReadFailures) sweep;
    }

    /** The ports whose link is up, but behind which nothing answered. */
    List<Port> deadEnds();

    /** The end ports that answer SMPs but gave no counters, each with the cause. */
    Map<Port, String> withoutCounters();

    /** The duplicate node GUIDs, by the port that leads to the duplicate. */
    Map<PortId, Problem> duplicates();

    /** For each end port that shares its LID, another port with that LID. */
    Map<Port, Port> lidConflicts();

    /** Reports a fault whose far end is in no topology. */
    void report(Port near, Optional<End> far, String detail);
}
