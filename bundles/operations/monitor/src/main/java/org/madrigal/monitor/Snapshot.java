package org.madrigal.monitor;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.osgi.annotation.versioning.ProviderType;

/** A subnet as one sweep saw it. It is immutable. */
@ProviderType
public interface Snapshot {
    /** When the sweep ended. */
    Instant time();

    /** How long it took, with its discovery if it had one. */
    Duration duration();

    /** How many requests it sent, retries aside. */
    int requests();

    /** When the fabric was last discovered. */
    Instant discovered();

    /**
     * What discovery found, and also the cables and nodes that were seen before and are now down or silent:
     * {@link PortStatus#state} tells them apart. Sweeps with no discovery between them share one instance.
     */
    Topology topology();

    /** Every linked port that this instance watches, node by node. With shards that is a part of the topology's. */
    List<PortStatus> ports();

    /** Such as {@code 2/3}, if this instance watches only a part of the nodes. */
    Optional<String> shard();

    /** Empty unless it is a watched port of this snapshot's own topology. */
    Optional<PortStatus> status(Port port);

    /** What is wrong now: the most severe first, and then the newest. */
    List<Finding> findings();

    /** Those of the checks that the sweep ran. */
    List<Rule> rules();

    /** By kind, why a check did not see all that it looks at. Faults of that kind may be missing, and its findings may be old. */
    Map<String, String> incomplete();

    /** By kind, why a check {@linkplain Inspection#cannotTell could not tell}, as when it needs a plan and there is none. */
    Map<String, String> skipped();
}
