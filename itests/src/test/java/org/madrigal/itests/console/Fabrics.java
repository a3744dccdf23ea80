package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.driver.ibsim.internal.IbsimDriver;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.MulticastForwardingTable;

/**
 * What the comparisons with the stock tools share: two fabrics on ibsim, each with a running OpenSM, and one instance with
 * a port on each. They are started on first use and end with the tests. A test that changes one puts it back.
 */
public final class Fabrics {
    /** The switch with LID 19 in {@link #lab}. */
    static final String LAB_SWITCH = "S-0002c903007b78b0";

    private static final int MULTICAST_INDEX = 1;
    private static Fabrics shared;

    /** lab-15.topo. It is the instance's first port, and so needs no {@code -C}. */
    public final Ibsim lab;

    /** Two tiers with an LMC of 1, a router, links of five rates, errors, a multicast tree, and three cables pulled. */
    public final Ibsim generated;

    /** lab-15.topo after one sweep, for the stock servers, which end at once beside a running OpenSM. */
    final Ibsim unmanaged;

    public final Madrigal madrigal;

    /** The port on LID 3 of {@link #lab} on which our agents answer. */
    final String servingPort;

    final Path files = Folders.scratch("stock-files");

    private Fabrics() throws IOException {
        lab = Ibsim.start(Folders.shared("topologies/lab-15.topo"));
        OpenSm.start(lab);
        unmanaged = Ibsim.startConfigured(Folders.shared("topologies/lab-15.topo"));
        generated = Ibsim.start(Files.writeString(files.resolve("generated.net"), twoTiers()));
        OpenSm.sweepOnce(generated, "--lmc", "1");
        servingPort = lab.portUri() + "?agents=on&node=H-e41d2d03005cf34c";
        madrigal = Madrigal.inNewHome().start(lab.portUri(), servingPort, generated.portUri(), unmanaged.portUri());

        generated
                .run("ibnetdiscover", "--cache", files.resolve("stock.cache").toString())
                .successfulOutput();
        madrigal.output("ibnetdiscover -C " + generated.portUri() + " --cache '" + files.resolve("our.cache") + "'");
        Stream.of("\"leaf-2\"[3]", "\"leaf-3\"[8]", "\"leaf-4\"[1]")
                .forEach(port -> generated.console("Unlink " + port));
        // With no periodic sweep, which would rewrite the multicast tables.
        OpenSm.start(generated, "--lmc", "1", "--sweep", "0");
        plantMulticastTree();
        setCounters();
        Files.writeString(
                files.resolve("names"), "# by rack\n0x0002c903007b78b0 \"leaf one\"\n0xe41d2d03005cf34c \"login#1\"\n");
        Files.writeString(files.resolve("thresholds"), "#VL15Dropped=1\n\nSymbolErrorCounter=12\nPortXmitWait=0x10\n");
        Files.writeString(files.resolve("pairs"), "# from, to\n0x100004 0x10000a\n\n0x200001 0x100001\n");
    }

    public static synchronized Fabrics shared() {
        try {
            if (shared == null) {
                shared = new Fabrics();
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a line with the stock tool. Its words are split at spaces. */
    public Outcome stock(Ibsim fabric, String line) {
        List<String> words = Arrays.stream(line.split(" "))
                .map(word -> word.replace("FILES", files.toString()))
                .toList();
        ProcessBuilder builder =
                fabric.command(words.get(0), words.stream().skip(1).toArray(String[]::new));
        // Where scripts such as ibhosts look for ibnetdiscover.
        builder.environment()
                .put("IBPATH", Path.of(builder.command().get(0)).getParent().toString());
        return Child.run(builder);
    }

    /** The same line for our console. */
    public String ours(Ibsim fabric, String line) {
        return line.replaceAll("FILES(\\S*)", "'" + Matcher.quoteReplacement(files.toString()) + "$1'") + " -C "
                + fabric.portUri();
    }

    static void set(Ibsim fabric, String node, int port, String... counters) {
        for (String counter : counters) {
            String qualified = counter.contains(".") ? counter : "PortCounters." + counter;
            assertThat(fabric.console("PerformanceSet \"" + node + "\"[" + port + "] " + qualified))
                    .contains("has been set");
        }
    }

    /** Exact traffic counters are on ports with no link, which no MAD crosses. */
    private void setCounters() {
        set(lab, LAB_SWITCH, 12, "SymbolErrorCounter=65000");
        set(
                lab,
                LAB_SWITCH,
                10,
                "SymbolErrorCounter=1000",
                "LinkDownedCounter=200",
                "LocalLinkIntegrityErrors=9",
                "PortXmitWait=123456");
        set(lab, LAB_SWITCH, 10, "PortCountersExtended.PortXmitData=9000000000000");
        set(
                lab,
                LAB_SWITCH,
                10,
                "PortRcvErrorDetails.PortLoopingErrors=3",
                "PortXmitDiscardDetails.PortInactiveDiscards=4");
        set(generated, "leaf-1", 7, "SymbolErrorCounter=12", "PortRcvSwitchRelayErrors=77");
        set(generated, "leaf-2", 3, "SymbolErrorCounter=13", "LinkDownedCounter=255", "PortXmitWait=17");
        set(
                generated,
                "leaf-2",
                3,
                "PortCountersExtended.PortXmitData=287654321987",
                "PortCountersExtended.PortRcvPkts=123456789012345678");
        set(generated, "host-3-2 HCA-1", 1, "PortRcvErrors=5", "VL15Dropped=1");
        set(generated, "near", 2, "PortXmitDiscards=6");
    }

    /** Four leaves of three hosts under two spines. ibsim numbers GUIDs in this order, and attaches clients to the first node. */
    private static String twoTiers() {
        Map<String, StringBuilder> nodes = new LinkedHashMap<>();
        BiConsumer<String, String> add =
                (kind, name) -> nodes.put(name, new StringBuilder(kind + " \"" + name + "\"\n"));
        add.accept("devid=0xc738\nHca 2", "near");
        IntStream.rangeClosed(1, 4).forEach(leaf -> add.accept("Switch 20", "leaf-" + leaf));
        IntStream.rangeClosed(1, 2).forEach(spine -> add.accept("Switch 8", "spine-" + spine));
        link(nodes, "near", 1, "leaf-1", 1, "4xQDR");
        link(nodes, "near", 2, "leaf-2", 4, "1xDDR");
        for (int leaf = 1; leaf <= 4; leaf++) {
            for (int port = leaf == 1 ? 2 : 1; port <= 3; port++) {
                String host = "host-" + leaf + "-" + port + " HCA-1";
                add.accept("Hca 1", host);
                link(nodes, host, 1, "leaf-" + leaf, port, "4xEDR");
            }
            link(nodes, "leaf-" + leaf, 7, "spine-1", leaf, leaf == 1 ? "4xFDR10" : "4xHDR");
            link(nodes, "leaf-" + leaf, 8, "spine-2", leaf, "12xEDR");
        }
        add.accept("rtguid=0x300000\nRt 1", "gateway");
        link(nodes, "gateway", 1, "leaf-3", 17, "4xSDR");
        return String.join("\n", nodes.values());
    }

    private static void link(
            Map<String, StringBuilder> nodes, String one, int onePort, String other, int otherPort, String rate) {
        String line = "[%s] \"%s\"[%s] # \"\" lid 0 %s\n";
        nodes.get(one).append(line.formatted(onePort, other, otherPort, rate));
        nodes.get(other).append(line.formatted(otherPort, one, onePort, rate));
    }

    /** Joins hosts of leaf-1 and leaf-2 through spine-1. No stock tool can write a multicast table. */
    private void plantMulticastTree() {
        Core core = new Core(new ThreadedScheduler());
        core.addDriver(new IbsimDriver());
        ManagedPort managed = core.addPort(generated.portUri(), PortSettings.DEFAULT, () -> {});
        await().atMost(Child.PATIENCE).until(() -> managed.report().state() != PortReport.State.OPENING);
        MadPort port = managed.view(core.newOwner("the test"));
        Map.of("0,1", 0b1000_1100, "0,1,7", 0b110, "0,1,7,2", 0b1000_0110).forEach((route, mask) -> {
            var table =
                    MulticastForwardingTable.TYPE.zero().with(MulticastForwardingTable.portMask(MULTICAST_INDEX), mask);
            port.send(Request.set(table).to(DirectedRoute.parse(route)).within(Child.PATIENCE))
                    .join();
        });
        core.removePort(managed).join();
    }
}
