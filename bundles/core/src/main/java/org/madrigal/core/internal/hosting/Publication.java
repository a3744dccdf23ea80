package org.madrigal.core.internal.hosting;

import java.util.Map;
import java.util.Objects;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.osgi.framework.Constants;
import org.osgi.service.component.ComponentConstants;

/**
 * What a whiteboard service says of itself in its properties.
 *
 * @param identity equal for the versions of one agent: the name and the port filter
 * @param component equal for the publications of one component under one name, whatever their port filters
 * @param bundle the symbolic name and version of the bundle, for people
 * @param bundleId the bundle whose upgrade replaces this service
 */
public record Publication(
        String name,
        String identity,
        String component,
        String bundle,
        long bundleId,
        Rank rank,
        PortFilter ports,
        boolean nonBlocking,
        boolean awaitSuccessor) {

    /** The properties must hold a {@code service.id}. */
    public static Publication of(Object service, Map<String, ?> properties, String bundle) {
        long id = (Long) Objects.requireNonNull(properties.get(Constants.SERVICE_ID), Constants.SERVICE_ID);
        int ranking = properties.get(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
        String name = text(properties, Serves.NAME);
        String ports = text(properties, Serves.PORTS);
        String component = componentOf(properties, id);
        return new Publication(
                name.isEmpty() ? service.getClass().getSimpleName() : name,
                (name.isEmpty() ? component : name) + " on " + ports,
                name + " of " + component,
                bundle,
                bundleIdOf(properties),
                new Rank(ranking, id),
                PortFilter.parse(ports),
                Boolean.parseBoolean(text(properties, Serves.NON_BLOCKING)),
                !text(properties, Serves.AWAIT_SUCCESSOR).equalsIgnoreCase("false"));
    }

    /**
     * The instances of a factory component differ by their PIDs, and services that are registered by hand by their IDs.
     * Any other component has a PID only while it is configured, and stays the same component.
     */
    private static String componentOf(Map<String, ?> properties, long id) {
        String component = text(properties, ComponentConstants.COMPONENT_NAME);
        if (component.isEmpty()) {
            return "service " + id;
        }
        boolean isInstance = properties.containsKey("service.factoryPid");
        return isInstance ? component + " " + text(properties, Constants.SERVICE_PID) : component;
    }

    /** The bundle that registered the service, unless it did so on behalf of another. */
    public static long bundleIdOf(Map<String, ?> properties) {
        if (properties.get(Upgrades.ON_BEHALF_OF) instanceof Long other) {
            return other;
        }
        return properties.get(Constants.SERVICE_BUNDLEID) instanceof Long own ? own : Constants.SYSTEM_BUNDLE_ID;
    }

    private static String text(Map<String, ?> properties, String key) {
        return Objects.toString(properties.get(key), "").strip();
    }
}
