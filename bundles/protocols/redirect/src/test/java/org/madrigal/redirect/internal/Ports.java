package org.madrigal.redirect.internal;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;

/** A local port in the default partition and in partition 2, with no subnet manager. */
final class Ports {
    static final LocalPort LOCAL = LocalPort.builder(
                    "test", NodeInfo.TYPE.zero().with(NodeInfo.PORT_GUID, Guid.of(9)))
            .lid(Lid.of(8), 2)
            .pKeys(List.of(0xFFFF, 0x0002, 0x8002, 0x0003))
            .build();

    private Ports() {}

    static MadPort that(LocalPort local) {
        return (MadPort) Proxy.newProxyInstance(
                MadPort.class.getClassLoader(),
                new Class<?>[] {MadPort.class},
                (port, method, arguments) -> switch (method.getName()) {
                    case "local" -> Optional.of(local);
                    case "uri" -> "test:";
                    default -> throw new UnsupportedOperationException(method.getName());
                });
    }
}
