package org.madrigal.client.sa.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;

/**
 * Identifies a port. The object cannot, since a caller may wrap a port and a wrapper equals only itself.
 *
 * @param guid tells apart the ports of an embedded fabric. Null for the published port, whose device may be away
 */
record PortId(String uri, @Nullable Object guid) {
    static PortId of(MadPort port) {
        Map<String, Object> properties = port.properties();
        boolean published = Boolean.TRUE.equals(properties.get(MadPort.PUBLISHED));
        return new PortId(port.uri(), published ? null : properties.get(MadPort.PORT_GUID));
    }
}
