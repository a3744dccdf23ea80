package org.madrigal.core.internal.whiteboard;

import java.util.Map;
import java.util.Objects;
import org.madrigal.api.agent.Serves;
import org.osgi.framework.Constants;
import org.osgi.service.component.ComponentConstants;

/**
 * What a whiteboard service says of itself in its properties.
 *
 * @param identity equal for the versions of one agent
 */
public record Publication(
        String name,
        String identity,
        String bundle,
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
        String identity = name.isEmpty() ? unnamedIdentity(properties, id) : name;
        return new Publication(
                name.isEmpty() ? service.getClass().getSimpleName() : name,
                identity + " on " + ports,
                bundle,
                new Rank(ranking, id),
                PortFilter.parse(ports),
                Boolean.parseBoolean(text(properties, Serves.NON_BLOCKING)),
                !text(properties, Serves.AWAIT_SUCCESSOR).equalsIgnoreCase("false"));
    }

    /** The instances of a factory component are different agents, and so are any two that are registered by hand. */
    private static String unnamedIdentity(Map<String, ?> properties, long id) {
        String component = text(properties, ComponentConstants.COMPONENT_NAME);
        return component.isEmpty() ? "service " + id : component + " " + text(properties, Constants.SERVICE_PID);
    }

    private static String text(Map<String, ?> properties, String key) {
        return Objects.toString(properties.get(key), "").strip();
    }
}
