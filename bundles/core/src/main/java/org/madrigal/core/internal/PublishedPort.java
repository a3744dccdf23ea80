package org.madrigal.core.internal;

import java.util.Collections;
import java.util.Dictionary;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.port.ManagedPort;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;

/** A port in the service registry. Each bundle gets a view with an owner of its own, which closes when the bundle stops. */
final class PublishedPort implements ServiceFactory<MadPort> {
    private final Core core;
    private final ManagedPort managed;

    /** By identity, since all views of one port are equal. */
    private final Map<MadPort, Owner> owners = Collections.synchronizedMap(new IdentityHashMap<>());

    private @Nullable ServiceRegistration<MadPort> registration;
    private volatile boolean closing;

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
        Owner owner = core.newOwner("bundle " + bundle.getSymbolicName());
        MadPort view = managed.view(owner);
        owners.put(view, owner);
        return view;
    }

    @Override
    public void ungetService(Bundle bundle, ServiceRegistration<MadPort> unused, MadPort view) {
        if (!closing) {
            Optional.ofNullable(owners.remove(view)).ifPresent(Owner::close);
        }
    }

    /**
     * The service goes first, so that nobody is given a view of a closed port. The owners go last, so that their
     * outstanding sends fail with the port's closing as the cause.
     */
    void close() {
        closing = true;
        withdraw();
        CoreComponent.await(core.removePort(managed));
        List.copyOf(owners.values()).forEach(Owner::close);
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
