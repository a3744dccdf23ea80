package org.madrigal.core.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.madrigal.api.LocalPort;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.api.driver.PortUri;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** A driver that a test plays by hand: it keeps what is sent, and delivers what it is given. */
final class FakeDriver implements Driver, Device, DriverPort {
    final List<Outbound> sent = new CopyOnWriteArrayList<>();
    final List<String> listeningFor = new ArrayList<>();
    final List<Received> offeredToDevice = new ArrayList<>();
    final List<Integer> closedQueuePairs = new ArrayList<>();
    boolean flowControl = true;
    Set<DriverQueuePair.Offload> offloads = Set.of(DriverQueuePair.Offload.DIRECTED_ROUTING);
    QpLimits limits = QpLimits.DEFAULT;
    Consumer<Outbound> onSend = Outbound::sent;
    Function<Received, LocalAnswer> device = received -> LocalAnswer.PASSED;
    IOException openFailure;
    IOException listenFailure;
    volatile IOException pollFailure;
    String nodeName = "node one";
    List<Integer> pKeys = List.of(0xFFFF);
    boolean requiresGrh;
    Device.Waiter waiter;
    int closes;
    EventLoop loop;
    PortHost host;
    private int lastQp = 16;

    @Override
    public String scheme() {
        return "fake";
    }

    @Override
    public Device open(PortUri uri, DeviceHost deviceHost) throws IOException {
        if (openFailure != null) {
            throw openFailure;
        }
        pollFailure = null;
        loop = deviceHost.loop();
        host = deviceHost.attach(this, true);
        return this;
    }

    @Override
    public boolean isSimulated() {
        return true;
    }

    @Override
    public boolean poll() throws IOException {
        if (pollFailure != null) {
            throw pollFailure;
        }
        return false;
    }

    @Override
    public Optional<Waiter> waiter() {
        return Optional.ofNullable(waiter);
    }

    @Override
    public void close() {
        closes++;
    }

    @Override
    public LocalPort local() {
        NodeInfo node = NodeInfo.TYPE
                .builder()
                .set(NodeInfo.NODE_TYPE, NodeType.CA.code())
                .set(NodeInfo.NODE_GUID, Guid.of(0xCAFE))
                .set(NodeInfo.LOCAL_PORT, 1)
                .build();
        return LocalPort.builder("fake0", node)
                .nodeName(nodeName)
                .lid(Lid.of(1), 0)
                .subnetManager(Lid.of(2), 0)
                .pKeys(pKeys)
                .build();
    }

    @Override
    public List<DriverQueuePair> queuePairs() {
        return List.of(new FakeQp(0), new FakeQp(1));
    }

    @Override
    public boolean requiresGrh() {
        return requiresGrh;
    }

    @Override
    public DriverQueuePair openQueuePair() {
        return new FakeQp(++lastQp);
    }

    @Override
    public void listen(MadClass madClass, Method method) throws IOException {
        if (listenFailure != null) {
            throw listenFailure;
        }
        listeningFor.add(madClass + " " + method);
    }

    @Override
    public LocalAnswer process(Received received) {
        offeredToDevice.add(received);
        return device.apply(received);
    }

    Outbound last() {
        return sent.get(sent.size() - 1);
    }

    List<Mad> mads() {
        return sent.stream().map(Outbound::mad).toList();
    }

    private final class FakeQp implements DriverQueuePair {
        private final int number;

        FakeQp(int number) {
            this.number = number;
        }

        @Override
        public int number() {
            return number;
        }

        @Override
        public QpLimits limits() {
            return limits;
        }

        @Override
        public boolean hasFlowControl() {
            return flowControl;
        }

        @Override
        public Set<Offload> offloads() {
            return offloads;
        }

        @Override
        public void send(Outbound send) {
            sent.add(send);
            onSend.accept(send);
        }

        @Override
        public void close() {
            closedQueuePairs.add(number);
        }
    }
}
