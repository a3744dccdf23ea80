package org.madrigal.shell.internal;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;

/** Gives Karaf the commands in this bundle. It is a service, so that others can wait until they are there. */
@Component(service = Commands.class, immediate = true)
public final class Commands {
    private static final Logger LOG = LoggerFactory.getLogger(Commands.class);

    private final Registry registry;
    private final List<KarafCommand> commands = new ArrayList<>();

    @Activate
    public Commands(BundleContext context, @Reference SessionFactory sessions) throws ClassNotFoundException {
        registry = sessions.getRegistry();
        Bundle bundle = context.getBundle();
        String folder = Commands.class.getPackageName().replace('.', '/');
        int everyScope = BundleWiring.LISTRESOURCES_LOCAL | BundleWiring.LISTRESOURCES_RECURSE;
        for (String file : bundle.adapt(BundleWiring.class).listResources(folder, "*.class", everyScope)) {
            try {
                Class<?> type = bundle.loadClass(file.replace(".class", "").replace('/', '.'));
                if (type.isAnnotationPresent(Command.class)) {
                    commands.add(new KarafCommand(new CommandType(type.asSubclass(ConsoleCommand.class)), context));
                }
            } catch (NoClassDefFoundError e) {
                LOG.debug("{} is left out, since {} is not installed", file, e.getMessage());
            }
        }
        commands.forEach(registry::register);
    }

    @Deactivate
    void close() {
        commands.forEach(registry::unregister);
    }
}
