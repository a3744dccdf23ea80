package org.madrigal.driver.sim.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.PortUri;
import org.madrigal.api.hardware.Faults;
import org.madrigal.driver.sim.internal.device.SimDevice;
import org.madrigal.driver.sim.internal.hardware.Fabric;
import org.madrigal.driver.sim.internal.manager.LidPlan;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.Guid;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens {@code sim:}, {@code sim:FILE} and {@code sim:fat-tree?k=N}. */
@Component
public final class SimDriver implements Driver {
    private static final Logger LOG = LoggerFactory.getLogger(SimDriver.class);
    private static final String FAT_TREE = "fat-tree";
    private static final long DEFAULT_SEED = 1;

    @Override
    public String scheme() {
        return "sim";
    }

    @Override
    public Device open(PortUri uri, DeviceHost host) throws IOException {
        if (uri.path().equals(FAT_TREE)) {
            uri.allowOnly("k", "node", "delay", "sm", "seed", "vl15");
        } else {
            uri.allowOnly("node", "delay", "sm", "seed", "vl15");
        }
        long seed = uri.option("seed").map(text -> number("seed", text)).orElse(DEFAULT_SEED);
        Faults faults = Faults.NONE.withDelay(
                uri.option("delay").map(Faults::parseDelay).orElse(Duration.ZERO));
        boolean routed = isRouted(uri);
        Topology topology = topology(uri);
        Port published =
                uri.option("node").map(text -> portNamed(topology, text)).orElse(topology.origin());

        var fabric = new Fabric(topology, host.loop());
        var device = new SimDevice(
                fabric,
                host.loop(),
                seed,
                vl15Capacity(uri),
                !uri.path().isEmpty() && !uri.path().equals(FAT_TREE));
        device.control().inject(faults);
        if (routed) {
            device.startManager(LidPlan.of(topology, LOG::warn), fabric.port(published));
        }
        if (uri.path().isEmpty()) {
            Demo.addFaultsAndTraffic(fabric, device.control(), seed);
        }
        device.attach(host, fabric.port(published));
        return device;
    }

    private static Topology topology(PortUri uri) throws IOException {
        return switch (uri.path()) {
            case "" -> Demo.topology();
            case FAT_TREE -> FatTree.of(radix(uri));
            default -> TopologyReader.read(Path.of(uri.path()), LOG::warn);
        };
    }

    private static int radix(PortUri uri) {
        return uri.option("k")
                .filter(text -> text.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElseThrow(() -> new IllegalArgumentException(
                        "a fat tree needs the number of ports on a switch, as in sim:fat-tree?k=36"));
    }

    private static int vl15Capacity(PortUri uri) {
        String text = uri.option("vl15").orElse(null);
        if (text != null && !text.matches("[1-9]\\d{0,3}")) {
            throw new IllegalArgumentException(
                    "vl15 is how many SMPs a switch holds, from 1 to 9999, not '" + text + "'");
        }
        return text == null ? 0 : Integer.parseInt(text);
    }

    private static boolean isRouted(PortUri uri) {
        String manager = uri.option("sm").orElse(null);
        if (manager != null && !manager.equals("none")) {
            throw new IllegalArgumentException("sm can only be none, not '" + manager + "'");
        }
        return manager == null;
    }

    private static long number(String option, String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(option + " must be a whole number, not '" + text + "'", e);
        }
    }

    /** A port GUID picks that port of an adapter, and any other name picks the node's first port with a cable. */
    private static Port portNamed(Topology topology, String text) {
        Node node = NodeNames.one(topology, text);
        Optional<Port> named =
                text.matches("(0[xX])?\\p{XDigit}{1,16}") ? topology.port(Guid.parse(text)) : Optional.empty();
        return named.filter(port -> port.node().equals(node)).orElse(node.mainPort());
    }
}
