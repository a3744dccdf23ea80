package org.madrigal.redirect.internal;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.madrigal.api.agent.Serves;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/**
 * The service properties of a policy, handler or agent.
 *
 * @param name the given name, or else that of its class
 * @param identity equal for the versions of one service, and for unnamed instances of one class
 * @param ports an LDAP filter, or empty for every port
 * @param bundleId empty outside a container
 */
record ServiceProperties(
        String name,
        boolean named,
        String identity,
        String ports,
        int ranking,
        boolean nonBlocking,
        Optional<Long> bundleId) {
    static ServiceProperties of(Object service, Map<String, ?> properties) {
        String name = text(properties, Serves.NAME);
        // A lambda's name changes with every load, and an anonymous class has no simple name.
        String className = service.getClass().getName().replaceAll("\\$\\$Lambda.*", "");
        Bundle bundle = FrameworkUtil.getBundle(service.getClass());
        String unnamed = String.join(
                " ",
                bundle == null ? "" : bundle.getSymbolicName(),
                className,
                text(properties, Constants.SERVICE_PID));
        return new ServiceProperties(
                name.isEmpty() ? className.replaceAll("^.*\\.", "") : name,
                !name.isEmpty(),
                name.isEmpty() ? unnamed : name,
                text(properties, Serves.PORTS),
                properties.get(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0,
                Boolean.parseBoolean(text(properties, Serves.NON_BLOCKING)),
                Optional.ofNullable((Long) properties.get(Constants.SERVICE_BUNDLEID)));
    }

    private static String text(Map<String, ?> properties, String key) {
        return Objects.toString(properties.get(key), "").strip();
    }
}
