package org.madrigal.core.internal.send;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.PortViews;
import org.madrigal.core.internal.hosting.ProtocolSlot;

/** The redirectors of a device's ports, from the redirect service that is current. */
public final class Redirectors {
    private final DeviceContext device;
    private final ProtocolSlot<Redirection> slot;
    private final PortViews views;
    private final Map<DevicePort, Redirection.Redirector> byPort = new HashMap<>();
    private @Nullable Redirection service;

    public Redirectors(DeviceContext device, ProtocolSlot<Redirection> slot, PortViews views) {
        this.device = device;
        this.slot = slot;
        this.views = views;
    }

    /** Closes the redirectors of a service that has been withdrawn or outranked. */
    public void followService() {
        Redirection now = slot.get();
        if (!Objects.equals(now, service)) {
            service = now;
            close();
        }
    }

    public void close() {
        byPort.values().forEach(redirector -> device.loop().guard(redirector::close));
        byPort.clear();
    }

    /** Null while there is no redirect service. */
    Redirection.@Nullable Redirector of(DevicePort port) {
        followService();
        Redirection serving = service;
        Redirection.Redirector redirector = byPort.get(port);
        if (redirector == null && serving != null) {
            redirector = serving.attach(views.view(port, device.coreOwner()));
            byPort.put(port, redirector);
        }
        return redirector;
    }

    /** Whether there is a redirect service, or its successor is awaited. */
    boolean isAvailable() {
        return slot.get() != null || slot.awaitedUntil() - device.loop().nanoTime() > 0;
    }

    /** Holds work while the redirect bundle is being updated. Returns false if it cannot wait. */
    boolean awaitSuccessor(Runnable retry) {
        return device.held().awaitSuccessor(slot, retry);
    }
}
