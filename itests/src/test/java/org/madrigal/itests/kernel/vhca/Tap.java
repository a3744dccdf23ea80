package org.madrigal.itests.kernel.vhca;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.madrigal.api.LocalPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Mad;
import org.madrigal.wire.smp.PortInfo;

/**
 * Stands between a port of the embedded fabric and the core. Packets that an adapter of the guest takes go to the guest,
 * and the core's agents on that port become the adapter's firmware. Only the event loop may use it.
 */
final class Tap implements PortHost {
    final DriverPort port;
    final EventLoop loop;
    final Firmware firmware;
    final List<AdapterPort> attached = new ArrayList<>();

    private final PortHost core;

    Tap(DriverPort port, DeviceHost device, boolean published) {
        this.port = port;
        loop = device.loop();
        firmware = new Firmware(this::toCore);
        core = device.attach(new AsTheCoreSeesIt(), published);
    }

    /** Any thread may use these. */
    NodeHardware registers() {
        return hardware(NodeHardware.class);
    }

    <H> H hardware(Class<H> kind) {
        return kind.cast(Objects.requireNonNull(port.hardware().get(kind)));
    }

    @Override
    public void received(Received packet) {
        attached.stream()
                .filter(guest -> guest.takes(packet))
                .findFirst()
                .ifPresentOrElse(guest -> guest.deliver(packet), () -> toCore(packet));
    }

    @Override
    public void unanswered(Mad request) {
        core.unanswered(request);
    }

    @Override
    public void changed(PortEvent event) {
        core.changed(event);
        attached.forEach(guest -> guest.sendState(event == PortEvent.CLIENT_REREGISTER));
    }

    @Override
    public void dropped(String reason) {
        core.dropped(reason);
        if (reason.equals("m-key-violation")) {
            firmware.refused(registers().portInfo(port.local().number()).get(PortInfo.M_KEY));
        }
    }

    private void toCore(Received packet) {
        core.received(packet);
    }

    private final class AsTheCoreSeesIt implements DriverPort {
        @Override
        public LocalPort local() {
            return port.local();
        }

        @Override
        public List<DriverQueuePair> queuePairs() {
            return port.queuePairs().stream()
                    .<DriverQueuePair>map(TappedQueuePair::new)
                    .toList();
        }

        @Override
        public DriverQueuePair openQueuePair() throws IOException {
            return port.openQueuePair();
        }

        @Override
        public Map<Class<?>, Object> hardware() {
            return port.hardware();
        }
    }

    private final class TappedQueuePair implements DriverQueuePair {
        private final DriverQueuePair link;

        TappedQueuePair(DriverQueuePair link) {
            this.link = link;
        }

        @Override
        public int number() {
            return link.number();
        }

        @Override
        public void send(Outbound send) {
            if (firmware.takeAnswer(send.mad())) {
                send.sent();
            } else {
                link.send(send);
            }
        }
    }
}
