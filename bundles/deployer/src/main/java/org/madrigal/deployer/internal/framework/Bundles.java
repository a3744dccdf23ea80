package org.madrigal.deployer.internal.framework;

import java.util.List;
import java.util.stream.Stream;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.redirect.RedirectHandler;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.startlevel.BundleStartLevel;

/** Questions about a bundle. */
public final class Bundles {
    /** The services that make a bundle one with agents. */
    public static final List<String> AGENT_TYPES = List.of(MadAgent.class.getName(), RedirectHandler.class.getName());

    private Bundles() {}

    /** The bundle as {@code mad:agents} names it. */
    public static String label(Bundle bundle) {
        return bundle.getSymbolicName() + "/" + bundle.getVersion();
    }

    public static boolean isFragment(Bundle bundle) {
        return bundle.getHeaders("").get(Constants.FRAGMENT_HOST) != null;
    }

    /** A bundle with lazy activation stays STARTING until one of its classes is needed. */
    public static boolean isStarted(Bundle bundle) {
        return bundle.getState() == Bundle.ACTIVE || bundle.getState() == Bundle.STARTING;
    }

    /** Whether the bundle is inside its start or stop. The deployer's own calls have returned by now, unless they hang. */
    static boolean isChanging(Bundle bundle) {
        boolean lazy = bundle.getHeaders("").get(Constants.BUNDLE_ACTIVATIONPOLICY) != null;
        return bundle.getState() == Bundle.STOPPING || (bundle.getState() == Bundle.STARTING && !lazy);
    }

    /** Whether the bundle is down although nobody has stopped it. */
    public static boolean isDown(Bundle bundle) {
        return (bundle.getState() == Bundle.INSTALLED || bundle.getState() == Bundle.RESOLVED)
                && bundle.adapt(BundleStartLevel.class).isPersistentlyStarted();
    }

    public static boolean hasAgents(Bundle bundle) {
        return agents(bundle).findAny().isPresent();
    }

    public static boolean hasAgent(Bundle bundle, String name) {
        return agents(bundle).anyMatch(agent -> name.equals(agent.getProperty(Serves.NAME)));
    }

    private static Stream<ServiceReference<?>> agents(Bundle bundle) {
        ServiceReference<?>[] services = bundle.getRegisteredServices();
        return services == null ? Stream.of() : Stream.of(services).filter(Bundles::isAgent);
    }

    private static boolean isAgent(ServiceReference<?> service) {
        return Stream.of((String[]) service.getProperty(Constants.OBJECTCLASS)).anyMatch(AGENT_TYPES::contains);
    }
}
