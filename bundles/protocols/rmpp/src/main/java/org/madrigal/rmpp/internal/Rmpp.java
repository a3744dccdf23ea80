package org.madrigal.rmpp.internal;

import org.madrigal.api.internal.protocol.Segmentation;
import org.osgi.framework.BundleContext;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Gives each queue pair an engine, and all of them one budget. */
@Component(configurationPid = "org.madrigal.rmpp")
@Designate(ocd = Rmpp.Settings.class)
public final class Rmpp implements Segmentation {
    private final Budget budget;

    @ObjectClassDefinition(name = "Madrigal RMPP", description = "Limits on multi-packet transfers, over all ports")
    @interface Settings {
        @AttributeDefinition(description = "The data of one message, in MiB", min = "1", max = "1024")
        int maxMessageMiB() default Limits.MESSAGE_MIB;

        @AttributeDefinition(description = "Transfers under way, sent and received", min = "1")
        int maxTransfers() default Limits.TRANSFERS;

        @AttributeDefinition(description = "The memory that those transfers hold, in MiB", min = "1")
        int maxMemoryMiB() default Limits.MEMORY_MIB;
    }

    public Rmpp() {
        this(new Budget(Limits.DEFAULT));
    }

    Rmpp(Budget budget) {
        this.budget = budget;
    }

    @Activate
    @Modified
    void configure(Settings settings) {
        budget.limitTo(new Limits(settings.maxMessageMiB(), settings.maxTransfers(), settings.maxMemoryMiB()));
    }

    /** Transfers under way outlive this bundle, and once it is refreshed it can load no further class of its own. */
    @Deactivate
    void loadAllClasses(BundleContext context) throws ClassNotFoundException {
        BundleWiring wiring = context.getBundle().adapt(BundleWiring.class);
        int options = BundleWiring.LISTRESOURCES_LOCAL | BundleWiring.LISTRESOURCES_RECURSE;
        for (String file : wiring.listResources("/", "*.class", options)) {
            wiring.getClassLoader().loadClass(file.replaceFirst("\\.class$", "").replace('/', '.'));
        }
    }

    @Override
    public Engine attach(Link link) {
        return new RmppEngine(link, budget);
    }
}
