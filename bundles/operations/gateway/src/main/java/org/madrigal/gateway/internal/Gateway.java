package org.madrigal.gateway.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Serves libibumad programs on a socket in the home. It outlives the ports, and drops the programs of one that closes. */
@Component(immediate = true, configurationPid = "org.madrigal.gateway")
@Designate(ocd = Gateway.Config.class)
@Serves(name = "gateway", ports = "(port.published=true)")
public final class Gateway implements PortListener {
    /** Relative to the home, where Karaf runs: the whole path might not fit a socket's address. */
    private static final Path SOCKET = Path.of("data", "gateway", "socket");

    private final List<MadPort> published = new CopyOnWriteArrayList<>();
    private final PortLookup ports = new PortLookup(() -> published);
    private final Server server;

    /** The keys of {@code etc/org.madrigal.gateway.cfg}. */
    @ObjectClassDefinition(name = "Madrigal gateway")
    public @interface Config {
        @AttributeDefinition(description = "Whether programs may run on ports that are not simulated")
        boolean realPorts() default false;

        @AttributeDefinition(min = "1", description = "The most memory that programs' messages may take, in MiB")
        int bufferMiB() default MemoryBudget.DEFAULT_MIB;
    }

    @Activate
    public Gateway(BundleContext context, Config config) throws IOException {
        this(
                SOCKET,
                (agent, properties) -> context.registerService(
                        MadAgent.class, agent, FrameworkUtil.asDictionary(properties))::unregister);
        configure(config);
    }

    Gateway(Path socket, Claims.Whiteboard whiteboard) throws IOException {
        server = new Server(socket, new Sessions(ports, new Claims(whiteboard)));
    }

    @Modified
    void configure(Config config) {
        apply(config.realPorts(), config.bufferMiB());
    }

    void apply(boolean realPorts, int bufferMiB) {
        ports.allowReal(realPorts);
        server.dropOn(port -> !ports.allows(port), "realPorts is off");
        server.limitMemory(Math.max(1, bufferMiB));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addPort(MadPort port) {
        published.add(port);
    }

    void removePort(MadPort port) {
        published.remove(port);
        dropProgramsOf(port);
    }

    @Override
    public void changed(MadPort port, PortEvent event) {
        if (event == PortEvent.CLOSED) {
            dropProgramsOf(port);
        }
    }

    @Deactivate
    void close() throws IOException {
        server.close();
    }

    private void dropProgramsOf(MadPort closed) {
        server.dropOn(port -> port.uri().equals(closed.uri()), "its port was closed");
    }
}
