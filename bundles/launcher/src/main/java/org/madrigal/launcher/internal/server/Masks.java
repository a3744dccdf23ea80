package org.madrigal.launcher.internal.server;

import java.util.List;
import org.apache.karaf.shell.api.console.CommandLoggingFilter;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Hides in a console line what Karaf hides when it logs one, such as keys. */
@Component(service = Masks.class)
public final class Masks {
    @Reference
    private volatile List<CommandLoggingFilter> filters = List.of();

    String apply(String line) {
        CharSequence masked = line;
        for (CommandLoggingFilter filter : filters) {
            masked = filter.filter(masked);
        }
        return masked.toString();
    }
}
