package org.madrigal.console.internal.karaf;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.karaf.shell.api.console.Session;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.CommandRunner;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.Invocation;
import org.madrigal.console.internal.text.KeyOptions;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.service.component.ComponentServiceObjects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** One command service, which gives a new instance for each run. */
record PublishedCommand(
        ComponentServiceObjects<ConsoleCommand> instances,
        String scope,
        String name,
        String summary,
        UnaryOperator<String> maskKeys) {
    private static final Pattern FULL_NAME = Pattern.compile("([\\w-]+):([\\w-]+)");

    /** What is done with one instance. */
    interface Use<T> {
        T apply(CommandRunner runner, Invocation invocation) throws InterruptedException;
    }

    /** Throws an {@link IllegalArgumentException} that says how a service falls short of being a command. */
    static PublishedCommand of(ComponentServiceObjects<ConsoleCommand> instances) {
        ConsoleCommand sample = instances.getService();
        Class<?> type = sample.getClass();
        instances.ungetService(sample);
        if (!Constants.SCOPE_PROTOTYPE.equals(instances.getServiceReference().getProperty(Constants.SERVICE_SCOPE))) {
            throw new IllegalArgumentException(
                    type.getName() + " needs scope = PROTOTYPE, or its runs would share their options");
        }
        Command about = type.getAnnotation(Command.class);
        Matcher name = FULL_NAME.matcher(about == null ? "" : about.name());
        if (about == null || !name.matches()) {
            throw new IllegalArgumentException(
                    type.getName() + " needs picocli's @Command, with a name such as sensor:read");
        }
        String summary = Arrays.stream(about.description()).findFirst().orElse("");
        return new PublishedCommand(
                instances,
                name.group(1),
                name.group(2),
                summary,
                KeyOptions.maskOf(name.group(2), CommandSpec.forAnnotatedObject(sample)));
    }

    String fullName() {
        return scope + ":" + name;
    }

    /** Services are looked up as the command's own bundle, so that its sends count against it and end with it. */
    <T> T use(Session session, Use<T> action) throws InterruptedException {
        Bundle bundle = instances.getServiceReference().getBundle();
        if (bundle == null) {
            throw new CommandFailure(fullName() + ": its bundle has just stopped");
        }
        ConsoleCommand command = instances.getService();
        try (var invocation = new SessionInvocation(session, bundle.getBundleContext())) {
            return action.apply(new CommandRunner(command, invocation), invocation);
        } finally {
            instances.ungetService(command);
        }
    }
}
