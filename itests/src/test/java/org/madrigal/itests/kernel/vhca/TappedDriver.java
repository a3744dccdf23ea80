package org.madrigal.itests.kernel.vhca;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.driver.PortUri;
import org.madrigal.driver.sim.internal.SimDriver;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;

/** The driver of the embedded fabric, with a {@link Tap} between each port and the core. */
final class TappedDriver implements Driver {
    private final Driver sim = new SimDriver();
    private final List<Tap> taps = new CopyOnWriteArrayList<>();

    @Override
    public String scheme() {
        return sim.scheme();
    }

    @Override
    public Device open(PortUri uri, DeviceHost core) throws IOException {
        return sim.open(uri, new DeviceHost() {
            @Override
            public EventLoop loop() {
                return core.loop();
            }

            @Override
            public PortHost attach(DriverPort port, boolean published) {
                var tap = new Tap(port, core, published);
                taps.add(tap);
                return tap;
            }
        });
    }

    /** In the order of the ports' numbers. */
    List<Tap> tapsOf(Guid node) {
        return taps.stream()
                .filter(tap ->
                        tap.registers().nodeInfo().get(NodeInfo.NODE_GUID).equals(node))
                .toList();
    }
}
