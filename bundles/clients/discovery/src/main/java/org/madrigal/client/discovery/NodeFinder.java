package org.madrigal.client.discovery;

import java.util.List;
import java.util.function.Consumer;
import org.madrigal.api.nodes.NodeResolver;
import org.madrigal.topology.Node;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.Topology;
import org.osgi.annotation.versioning.ProviderType;

/** The rules of {@link NodeResolver} for a topology that is at hand, such as the monitor's. It sends no MAD. */
@ProviderType
public interface NodeFinder {
    /**
     * The nodes that a text means: at least one.
     *
     * @throws IllegalArgumentException with similar names, if none fits
     */
    List<Node> find(Topology topology, String text);

    /**
     * The configured node name map, as its file is now. One that cannot be read is empty, and a bad setting of the instance.
     *
     * @param warnings told of each line that is skipped
     */
    NodeNameMap nameMap(Consumer<String> warnings);
}
