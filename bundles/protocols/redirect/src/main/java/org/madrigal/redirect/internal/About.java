package org.madrigal.redirect.internal;

import java.util.Map;
import java.util.Objects;
import org.madrigal.api.agent.Serves;
import org.osgi.framework.Constants;

/**
 * What a policy, handler or agent says of itself in its service properties.
 *
 * @param ports an LDAP filter, or empty for every port
 */
record About(String name, String ports, int ranking, boolean nonBlocking) {
    static About of(Object service, Map<String, ?> properties) {
        String name = text(properties, Serves.NAME);
        String className = service.getClass().getName();
        return new About(
                // Not the simple name: a lambda's changes with every load, and an anonymous class has none.
                name.isEmpty() ? className.replaceAll("^.*\\.|\\$\\$Lambda.*", "") : name,
                text(properties, Serves.PORTS),
                properties.get(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0,
                Boolean.parseBoolean(text(properties, Serves.NON_BLOCKING)));
    }

    private static String text(Map<String, ?> properties, String key) {
        return Objects.toString(properties.get(key), "").strip();
    }
}
