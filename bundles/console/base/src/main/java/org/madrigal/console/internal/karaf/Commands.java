package org.madrigal.console.internal.karaf;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.LeftOutServices;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.ComponentServiceObjects;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives Karaf each published command. */
@Component(
        immediate = true,
        service = {ProblemSource.class, LeftOutServices.class, Commands.class})
public final class Commands implements LeftOutServices {
    private static final Logger LOG = LoggerFactory.getLogger(Commands.class);

    private final Registry registry;
    private final Map<String, KarafCommand> byName = new HashMap<>();
    private final Map<ServiceReference<?>, PublishedCommand> published = new ConcurrentHashMap<>();

    /** By the command's name. They outlast it, since its user may not know that it has gone. */
    private final Map<String, UnaryOperator<String>> keyMasks = new ConcurrentHashMap<>();

    private final Map<ServiceReference<?>, InstanceProblem> refused = new ConcurrentHashMap<>();

    @Activate
    public Commands(@Reference SessionFactory sessions) {
        registry = sessions.getRegistry();
    }

    @Override
    public List<InstanceProblem> problems() {
        return List.copyOf(refused.values());
    }

    String maskKeys(String line) {
        String masked = line;
        for (UnaryOperator<String> mask : keyMasks.values()) {
            masked = mask.apply(masked);
        }
        return masked;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCommand(ComponentServiceObjects<ConsoleCommand> instances) {
        ServiceReference<ConsoleCommand> service = instances.getServiceReference();
        Bundle bundle = service.getBundle();
        try {
            PublishedCommand command = PublishedCommand.of(instances);
            published.put(service, command);
            keyMasks.put(command.fullName(), command.maskKeys());
            register(command);
        } catch (RuntimeException | LinkageError e) {
            String cause = "a command is left out: " + Causes.describe(e);
            LOG.warn("{}: {}", bundle.getSymbolicName(), cause);
            refused.put(
                    service,
                    new InstanceProblem(
                            InstanceProblem.Kind.FAILED_BUNDLE, bundle.getSymbolicName(), bundle.getLocation(), cause));
        }
    }

    void removeCommand(ComponentServiceObjects<ConsoleCommand> instances) {
        refused.remove(instances.getServiceReference());
        Optional.ofNullable(published.remove(instances.getServiceReference())).ifPresent(this::unregister);
    }

    /** Karaf removes a command by its name, so the versions that run side by side in an upgrade share one entry. */
    private synchronized void register(PublishedCommand command) {
        KarafCommand entry = byName.get(command.fullName());
        if (entry != null) {
            entry.add(command);
            return;
        }
        entry = new KarafCommand(command);
        byName.put(command.fullName(), entry);
        registry.register(entry);
    }

    private synchronized void unregister(PublishedCommand command) {
        KarafCommand entry = byName.get(command.fullName());
        if (entry != null && !entry.removeUnlessLast(command)) {
            byName.remove(command.fullName());
            registry.unregister(entry);
        }
    }
}
