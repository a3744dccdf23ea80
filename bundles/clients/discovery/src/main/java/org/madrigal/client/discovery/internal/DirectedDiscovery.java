package org.madrigal.client.discovery.internal;

import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.osgi.service.component.annotations.Component;

/** The service, which keeps nothing between walks. */
@Component
public final class DirectedDiscovery implements Discovery {
    @Override
    public Walk start(MadPort port, DiscoveryOptions options) {
        return new WindowedWalk(port, options).start();
    }
}
