package org.madrigal.driver.verbs.internal.host;

import static org.madrigal.driver.verbs.internal.host.SysfsFolder.ifReadable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortState;

/** The RDMA devices of this host. Each call reads afresh and may wait for a device's firmware. */
public final class Sysfs {
    private final SysfsFolder devices;
    private final SysfsFolder umadNodes;
    private final SysfsFolder verbsNodes;

    /** @param root where sysfs is mounted */
    public Sysfs(Path root) {
        var classes = new SysfsFolder(root.resolve("class"));
        devices = classes.in("infiniband");
        umadNodes = classes.in("infiniband_mad");
        verbsNodes = classes.in("infiniband_verbs");
    }

    /**
     * Every device and port that can be read. One that cannot is reported to {@code skipped}, and the rest are listed.
     */
    public List<Adapter> adapters(Consumer<String> skipped) throws IOException {
        List<String> names = devices.entries();
        if (names.isEmpty()) {
            throw new IOException("this host has no RDMA device in " + devices.path()
                    + ": load the adapter's driver, as with 'modprobe mlx5_ib'");
        }
        List<Adapter> adapters = new ArrayList<>();
        for (String name : names) {
            try {
                adapters.add(adapter(devices.in(name), skipped));
            } catch (IOException e) {
                skipped.accept(name + " cannot be read: " + e.getMessage());
            }
        }
        return adapters;
    }

    /** Reads a port's state. If {@code knownPKeys} is null it also reads the P_Key table, one file for each entry. */
    public LocalPort local(PortName name, List<PortName> otherPlanes, @Nullable List<Integer> knownPKeys)
            throws IOException {
        SysfsFolder device = devices.in(name.device());
        SysfsFolder folder = folder(name);
        Adapter.Port port = port(folder);
        List<Integer> pKeys = knownPKeys != null ? knownPKeys : pKeys(folder.in("pkeys"));
        NodeInfo node = NodeInfo.TYPE
                .builder()
                .set(NodeInfo.BASE_VERSION, 1)
                .set(NodeInfo.CLASS_VERSION, 1)
                .set(NodeInfo.NODE_TYPE, nodeType(device).code())
                .set(NodeInfo.NUM_PORTS, device.in("ports").entries().size())
                .set(NodeInfo.SYSTEM_GUID, device.parsed("sys_image_guid", Guid::parse))
                .set(NodeInfo.NODE_GUID, device.parsed("node_guid", Guid::parse))
                .set(NodeInfo.PORT_GUID, port.guid())
                .set(NodeInfo.PARTITION_CAP, pKeys.size())
                .set(NodeInfo.LOCAL_PORT, name.number())
                .build();
        return LocalPort.builder(name.device(), node)
                .nodeName(optionalText(device, "node_desc"))
                .state(port.state())
                .lid(port.lid(), port.lmc())
                .subnetManager(port.smLid(), (int) folder.number("sm_sl"))
                .gidPrefix(port.gid().prefix())
                .pKeys(pKeys)
                .otherPlanes(otherPlanes.stream().map(PortName::number).toList())
                .build();
    }

    public boolean has(PortName port) {
        return folder(port).exists();
    }

    /** The port's character device for MADs, such as {@code umad0}. */
    public String umadNode(PortName port) throws IOException {
        if (!umadNodes.exists()) {
            throw new IOException("the kernel module ib_umad is not loaded: run 'modprobe ib_umad'");
        }
        return nodesOf(umadNodes, "umad", port.device())
                .filter(node -> optionalText(node, "port").equals(Integer.toString(port.number())))
                .map(SysfsFolder::name)
                .findFirst()
                .orElseThrow(() -> new IOException(port + " has no device in " + umadNodes.path()
                        + ", so it takes no MADs: choose an InfiniBand or RoCE port"));
    }

    /** The device's character device for verbs, such as {@code uverbs0}. */
    public String verbsNode(String device) throws IOException {
        return nodesOf(verbsNodes, "uverbs", device)
                .map(SysfsFolder::name)
                .findFirst()
                .orElseThrow(() -> new IOException(
                        device + " has no device in " + verbsNodes.path() + ": run 'modprobe ib_uverbs'"));
    }

    public boolean hasVerbsNode(String node) {
        return verbsNodes.in(node).exists();
    }

    /** Empty where the device is its own performance agent, or counts nothing. */
    public Optional<CounterHardware> counters(PortName port) {
        return SysfsCounters.of(folder(port), port.number());
    }

    private SysfsFolder folder(PortName port) {
        return devices.in(port.device()).in("ports").in(port.number());
    }

    private static Stream<SysfsFolder> nodesOf(SysfsFolder nodes, String prefix, String device) {
        return nodes.entries().stream()
                .filter(name -> name.startsWith(prefix))
                .map(nodes::in)
                .filter(node -> optionalText(node, "ibdev").equals(device));
    }

    private static Adapter adapter(SysfsFolder device, Consumer<String> skipped) throws IOException {
        NodeType type = nodeType(device);
        Guid nodeGuid = device.parsed("node_guid", Guid::parse);
        Guid systemGuid = device.parsed("sys_image_guid", Guid::parse);
        List<Adapter.Port> ports = new ArrayList<>();
        for (String number : device.in("ports").entries()) {
            try {
                ports.add(port(device.in("ports").in(number)));
            } catch (IOException | NumberFormatException e) {
                skipped.accept(device.name() + "/" + number + " cannot be read: " + e.getMessage());
            }
        }
        ports.sort(Comparator.comparingInt(Adapter.Port::number));
        return new Adapter(
                device.name(),
                type,
                optionalText(device, "hca_type"),
                optionalText(device, "fw_ver"),
                optionalText(device, "hw_rev"),
                nodeGuid,
                systemGuid,
                ports);
    }

    private static Adapter.Port port(SysfsFolder port) throws IOException {
        return new Adapter.Port(
                Integer.parseInt(port.name()),
                PortState.of((int) port.number("state")),
                PhysicalState.of((int) port.number("phys_state")),
                ifReadable(() -> port.parsed("rate", rate -> Double.parseDouble(rate.split(" ", 2)[0])))
                        .orElse(0.0),
                optionalText(port, "rate").contains("FDR10"),
                port.parsed("lid", Lid::parse),
                (int) port.number("lid_mask_count"),
                port.parsed("sm_lid", Lid::parse),
                port.number("cap_mask"),
                ifReadable(() -> port.parsed("gids/0", Gid::parse)).orElse(Gid.ZERO),
                ifReadable(() -> port.text("link_layer")).orElse("IB"));
    }

    private static List<Integer> pKeys(SysfsFolder table) throws IOException {
        List<Integer> keys = new ArrayList<>();
        int size = table.entries().size();
        for (int index = 0; index < size; index++) {
            keys.add((int) table.number(Integer.toString(index)));
        }
        return keys;
    }

    private static NodeType nodeType(SysfsFolder device) throws IOException {
        return NodeType.of((int) device.number("node_type"));
    }

    private static String optionalText(SysfsFolder folder, String file) {
        return ifReadable(() -> folder.text(file)).orElse("");
    }
}
