package org.madrigal.core.internal;

import java.util.Map;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** One port for each factory configuration {@code org.madrigal.port}. Only a change of its URI reopens it. */
@Component(
        configurationPid = "org.madrigal.port",
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        service = {})
@Designate(ocd = PortComponent.Config.class, factory = true)
public final class PortComponent {
    private final Core core;
    private final BundleContext context;
    private final String name;
    private PublishedPort port;

    /** The keys of {@code etc/org.madrigal.port-NAME.cfg}. */
    @ObjectClassDefinition(name = "Madrigal port")
    public @interface Config {
        @AttributeDefinition(description = "The port to open, such as sim:FILE or ibsim:SOCKNAME")
        String uri() default "";

        @AttributeDefinition(min = "1", description = "The most SMPs that may await a response")
        int smpWindow() default PortSettings.SMP_WINDOW;

        @AttributeDefinition(min = "1", description = "The most SMPs that may await one destination")
        int smpDestinationWindow() default PortSettings.SMP_DESTINATION_WINDOW;

        @AttributeDefinition(
                min = "0",
                description = "How many SMPs may wait in switches that could drop them; 0 for no limit")
        int smpQueue() default PortSettings.SMP_QUEUE;

        @AttributeDefinition(min = "1", description = "The most SA requests that may await a response")
        int saWindow() default PortSettings.SA_WINDOW;

        @AttributeDefinition(min = "1", description = "The most requests of any other class that may await a response")
        int classWindow() default PortSettings.CLASS_WINDOW;

        @AttributeDefinition(min = "1", description = "The most requests of a class that may await one destination")
        int destinationWindow() default PortSettings.DESTINATION_WINDOW;

        @AttributeDefinition(min = "1", description = "The most sends that one bundle or agent may have outstanding")
        int backlog() default PortSettings.BACKLOG;

        @AttributeDefinition(min = "0", description = "How often a request is sent again after Busy")
        int busyRetries() default PortSettings.BUSY_RETRIES;
    }

    @Activate
    public PortComponent(
            @Reference CoreComponent platform, BundleContext context, Config config, Map<String, ?> properties) {
        name = String.valueOf(properties.get(Constants.SERVICE_PID));
        core = platform.core();
        this.context = context;
        port = new PublishedPort(core, context, name, config.uri().strip());
        configure(config);
    }

    @Modified
    void configure(Config config) {
        String uri = config.uri().strip();
        if (!port.managed().uri().equals(uri)) {
            port.close();
            port = new PublishedPort(core, context, name, uri);
        }
        try {
            port.managed()
                    .configure(new PortSettings(
                            config.smpWindow(),
                            config.smpDestinationWindow(),
                            config.saWindow(),
                            config.classWindow(),
                            config.destinationWindow(),
                            config.backlog(),
                            config.busyRetries(),
                            config.smpQueue()));
        } catch (RuntimeException e) {
            port.managed().misconfigured(Causes.describe(e));
        }
    }

    @Deactivate
    void close() {
        port.close();
    }
}
