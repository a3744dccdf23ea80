package org.madrigal.client.discovery.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.madrigal.topology.Node;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.names.NodeNames;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Finds nodes by their own names, and by those of the node name map. */
@Component(configurationPid = MappedFinder.PID)
@Designate(ocd = MappedFinder.Settings.class)
public final class MappedFinder implements NodeFinder, ProblemSource {
    static final String PID = "org.madrigal.names";

    /** What the stock tools read, if it is there. */
    private static final String STOCK_MAP = "/etc/rdma/ib-node-name-map";

    private static final RateLimitedLog LOG = new RateLimitedLog(MappedFinder.class);

    private volatile String file;

    @ObjectClassDefinition(name = "Madrigal node names")
    @interface Settings {
        @AttributeDefinition(description = "The file that names nodes by their GUIDs, or nothing for none")
        String nodeNameMap() default STOCK_MAP;
    }

    public MappedFinder() {
        this(STOCK_MAP);
    }

    /** With a map's file, or an empty text for none. */
    public MappedFinder(String file) {
        this.file = file;
    }

    @Activate
    @Modified
    void configure(Settings settings) {
        file = settings.nodeNameMap();
    }

    @Override
    public List<Node> find(Topology topology, String text) {
        NodeNameMap names = nameMap(LOG::warn);
        return NodeNames.meant(names.applyTo(topology), text).stream()
                .map(renamed -> topology.nodes().get(renamed.index()))
                .toList();
    }

    @Override
    public NodeNameMap nameMap(Consumer<String> warnings) {
        try {
            return read(file, warnings);
        } catch (IOException | InvalidPathException reportedAsAProblem) {
            return NodeNameMap.EMPTY;
        }
    }

    @Override
    public List<InstanceProblem> problems() {
        String chosen = file;
        try {
            read(chosen, warning -> {});
            return List.of();
        } catch (IOException | InvalidPathException e) {
            String cause =
                    "nodeNameMap: this node name map cannot be read, so its names are unknown: " + Causes.describe(e);
            return List.of(new InstanceProblem(InstanceProblem.Kind.BAD_SETTING, PID, chosen, cause));
        }
    }

    private static NodeNameMap read(String file, Consumer<String> warnings) throws IOException {
        boolean none = file.isBlank() || (file.equals(STOCK_MAP) && !Files.exists(Path.of(file)));
        return none ? NodeNameMap.EMPTY : NodeNameMap.read(Path.of(file), warnings);
    }
}
