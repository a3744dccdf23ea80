package org.madrigal.deployer.internal.framework;

import java.util.Collection;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.bundle.CollisionHook;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Hides the other versions of a bundle from its new one, until closed. The new version may then have the same name and
 * number, may be a singleton, and cannot import its own packages from the old one.
 */
final class SideBySide implements CollisionHook, ResolverHook, AutoCloseable {
    private final Bundle deployer;
    private final String newLocation;
    private final Predicate<Bundle> isOtherVersion;
    private final ServiceRegistration<?> collisions;
    private final ServiceRegistration<?> resolutions;

    SideBySide(BundleContext context, String newLocation, Predicate<Bundle> isVersion) {
        deployer = context.getBundle();
        this.newLocation = newLocation;
        isOtherVersion = isVersion.and(bundle -> !bundle.getLocation().equals(newLocation));
        collisions = context.registerService(CollisionHook.class, this, null);
        resolutions = context.registerService(ResolverHookFactory.class, triggers -> this, null);
    }

    @Override
    public void filterCollisions(int operation, Bundle installer, Collection<Bundle> collidingBundles) {
        if (operation == INSTALLING && installer.equals(deployer)) {
            collidingBundles.removeIf(isOtherVersion);
        }
    }

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> others) {
        if (isNew(singleton.getRevision())) {
            others.removeIf(this::isOfOtherVersion);
        } else if (isOfOtherVersion(singleton)) {
            others.removeIf(other -> isNew(other.getRevision()));
        }
    }

    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> providers) {
        if (isNew(requirement.getRevision())) {
            providers.removeIf(this::isOfOtherVersion);
        }
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void end() {}

    @Override
    public void close() {
        resolutions.unregister();
        collisions.unregister();
    }

    private boolean isNew(BundleRevision revision) {
        return revision.getBundle().getLocation().equals(newLocation);
    }

    private boolean isOfOtherVersion(BundleCapability capability) {
        return isOtherVersion.test(capability.getRevision().getBundle());
    }
}
