package org.madrigal.core.internal;

import java.util.Dictionary;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.core.internal.port.PortSettings;
import org.madrigal.core.internal.whiteboard.Owner;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;

/** A port in the service registry. Each bundle gets a view with an owner of its own, which closes when the bundle stops. */
final class PublishedPort implements ServiceFactory<MadPort> {
    private final Core core;
    private final ManagedPort managed;
    private final Map<Bundle, Owner> owners = new ConcurrentHashMap<>();
    private @Nullable ServiceRegistration<MadPort> registration;

    PublishedPort(Core core, BundleContext context, String name, String uri) {
        this.core = core;
        synchronized (this) {
            managed = core.addPort(name, uri, PortSettings.DEFAULT, this::showProperties);
            registration = context.registerService(MadPort.class, this, properties());
        }
    }

    ManagedPort managed() {
        return managed;
    }

    @Override
    public MadPort getService(Bundle bundle, ServiceRegistration<MadPort> unused) {
        return managed.view(owners.computeIfAbsent(bundle, user -> core.newOwner("bundle " + user.getSymbolicName())));
    }

    @Override
    public void ungetService(Bundle bundle, ServiceRegistration<MadPort> unused, MadPort view) {
        Optional.ofNullable(owners.remove(bundle)).ifPresent(Owner::close);
    }

    /** The port closes first, so that what is outstanding fails with that cause. */
    void close() {
        CoreComponent.await(core.removePort(managed));
        withdraw();
    }

    private synchronized void withdraw() {
        Objects.requireNonNull(registration).unregister();
        registration = null;
    }

    /** The node is known only once its device is open. */
    private synchronized void showProperties() {
        if (registration != null) {
            registration.setProperties(properties());
        }
    }

    private Dictionary<String, Object> properties() {
        return FrameworkUtil.asDictionary(managed.properties());
    }
}
