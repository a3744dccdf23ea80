package org.madrigal.itests.kernel.vhca;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.madrigal.agent.ping.internal.PingAgent;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadPort;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.embedded.internal.Registry;
import org.madrigal.itests.support.Child;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;

/** The {@link Fabric} itself: a core with the standard agents, on one embedded fabric at a time. */
final class HostFabric implements Fabric {
    private final Wire wire;
    private final Map<Integer, VirtualAdapter> adapters = new ConcurrentHashMap<>();
    private volatile Faults faults = Faults.NONE;
    private volatile @Nullable Opened opened;
    private @Nullable TicketLoad load;

    private record Opened(Core core, TappedDriver driver, ManagedPort managed, MadPort port) {}

    HostFabric(Wire wire) {
        this.wire = wire;
    }

    /** Takes a frame from the guest. */
    void handle(Frame frame) {
        VirtualAdapter adapter = adapters.get(frame.adapter());
        if (adapter == null) {
            return;
        }
        Faults now = faults;
        boolean spared = !now.isNone()
                && frame.kind() == Frame.Kind.PACKET
                && !frame.mad().isRmpp();
        if (spared) {
            FabricControl control = control();
            adapter.loop.execute(() -> control.inject(Faults.NONE));
            adapter.handle(frame);
            adapter.loop.execute(() -> control.inject(now));
        } else {
            adapter.handle(frame);
        }
    }

    @Override
    public void open(String uri) {
        var scheduler = new ThreadedScheduler();
        var core = new Core(scheduler);
        var registry = new Registry(core.whiteboard(), scheduler, "the fabric");
        List.of(new Sma(), new Pma(), new Sa(), new PingAgent()).forEach(agent -> registry.publish(agent, Map.of()));
        var driver = new TappedDriver();
        core.addDriver(driver);
        ManagedPort managed = core.addPort(uri, PortSettings.DEFAULT, () -> {});
        opened = new Opened(core, driver, managed, managed.view(core.newOwner("the fabric")));
        await(core.settled());
        managed.report().problem().ifPresent(problem -> {
            throw new IllegalArgumentException(problem);
        });
    }

    @Override
    public void close() {
        faults = Faults.NONE;
        adapters.values().stream().map(VirtualAdapter::name).toList().forEach(this::removeAdapter);
        if (opened != null) {
            await(opened.core.removePort(opened.managed));
        }
        opened = null;
    }

    @Override
    public void addAdapter(String device, String node, Trait... traits) {
        int number = IntStream.iterate(0, next -> next + 1)
                .filter(free -> !adapters.containsKey(free))
                .findFirst()
                .orElseThrow();
        var adapter = new VirtualAdapter(wire, number, device, taps(node), Set.of(traits));
        adapters.put(number, adapter);
        await(adapter.add());
    }

    @Override
    public void removeAdapter(String device) {
        VirtualAdapter adapter = adapters.values().stream()
                .filter(known -> known.name().equals(device))
                .findFirst()
                .orElseThrow();
        await(adapter.remove());
        adapters.values().remove(adapter);
    }

    @Override
    public int lid(String node) {
        return taps(node).get(0).port.local().lid().value();
    }

    @Override
    public long portGuid(String node) {
        return registers(node).nodeInfo().get(NodeInfo.PORT_GUID).value();
    }

    @Override
    public void plug(String node, int port, boolean plugged) {
        control().plug(control().find(node), port, plugged);
    }

    @Override
    public void loseAllButRequests(double percent) {
        faults = Faults.NONE.withLoss(percent);
        control().inject(faults);
    }

    @Override
    public void setCounter(String node, int port, Counter counter, long value) {
        control().setCounter(control().find(node), port, counter, value);
    }

    @Override
    public void setLid(String node, int lid) {
        configure(node, info -> info.with(PortInfo.LID, Lid.of(lid)));
    }

    @Override
    public void setPKeys(String node, int... pKeys) {
        var block = PKeyTable.TYPE.builder();
        IntStream.range(0, pKeys.length).forEach(index -> block.set(PKeyTable.pKey(index), pKeys[index]));
        NodeHardware registers = registers(node);
        registers.write(
                NodeHardware.Table.P_KEYS, portOf(registers), 0, block.build().toPayload());
        await(opened().core.settled());
    }

    @Override
    public void setMKey(String node, long key, int protectBits) {
        configure(node, info -> info.with(PortInfo.M_KEY, key).with(PortInfo.M_KEY_PROTECT_BITS, protectBits));
    }

    @Override
    public void failOver(String node) {
        opened().port
                .hardware(ManagedSubnet.class)
                .orElseThrow()
                .failOver(control().find(node));
    }

    @Override
    public Map<String, Long> drops() {
        PortReport report = opened().managed.report();
        Map<String, Long> drops = new TreeMap<>(report.traffic().drops());
        report.otherPorts().drops().forEach((reason, count) -> drops.merge(reason, count, Long::sum));
        return drops;
    }

    @Override
    public void startAsking(String client, String server) {
        load = new TicketLoad(view(client), Lid.of(lid(server)));
    }

    @Override
    public List<Integer> stopAsking() {
        return await(Objects.requireNonNull(load).stop());
    }

    @Override
    public int askOnce(String client, String server, int pKeyIndex) {
        Address to = Address.gsi(Lid.of(lid(server))).withPKeyIndex(pKeyIndex);
        return await(view(client).send(TicketAgent.request().to(to))).source().qp();
    }

    private void configure(String node, UnaryOperator<PortInfo> change) {
        NodeHardware registers = registers(node);
        registers.configure(portOf(registers), change.apply(registers.portInfo(portOf(registers))));
    }

    private MadPort view(String node) {
        Optional<NodeHardware> wanted = Optional.of(registers(node));
        return opened().port.devicePorts().stream()
                .filter(port -> port.hardware(NodeHardware.class).equals(wanted))
                .findFirst()
                .orElseThrow();
    }

    private NodeHardware registers(String node) {
        return taps(node).get(0).registers();
    }

    private List<Tap> taps(String node) {
        return opened().driver.tapsOf(control().find(node));
    }

    private FabricControl control() {
        return opened().port.hardware(FabricControl.class).orElseThrow();
    }

    private Opened opened() {
        return Objects.requireNonNull(opened, "no fabric is open");
    }

    private static int portOf(NodeHardware registers) {
        return registers.nodeInfo().get(NodeInfo.LOCAL_PORT);
    }

    private static <T> T await(CompletableFuture<T> work) {
        return work.orTimeout(Child.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }
}
