package org.madrigal.console.ib.internal.routes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.madrigal.api.MadPort;
import org.madrigal.client.routes.internal.SwitchTable;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.SwitchInfo;
import picocli.CommandLine.Option;

/** Prints forwarding tables. */
abstract class TablesCommand extends IbCommand {
    private static final HexFormat HEX = HexFormat.of();

    @Option(
            names = {"-a", "--all"},
            description = "Also the LIDs that have no route.")
    private boolean all;

    @Option(
            names = {"-n", "--no_dests"},
            description = "Do not say whose each LID is. With -M, show masks.")
    private boolean brief;

    @Option(
            names = {"-M", "--Multicast"},
            description = "Show the multicast table.")
    private boolean multicast;

    /** By LID. Each command fills it in its own way. */
    final Map<Integer, LidOwner> owners = new HashMap<>();

    private final List<Object> entries = new ArrayList<>();

    record Json(List<Object> switches, Map<Integer, LidOwner> lids) {}

    /** @param exits the port for each LID from the first: 255 for none, and -1 if it could not be read */
    record UnicastJson(
            Guid guid,
            String name,
            int firstLid,
            @SuppressWarnings("ArrayRecordComponent") int[] exits) {}

    record MulticastJson(Guid guid, String name, Map<Integer, List<Integer>> exits) {}

    final boolean showsOwners() {
        return !brief && !multicast;
    }

    /** The part of a switch's table to read. A LID of 0 means from its start, or to its end. */
    final SwitchTable table(MadPort port, SwitchTable.Switch owner, Lid from, Lid to) {
        SwitchInfo info = owner.info();
        int last = Math.min(info.get(SwitchInfo.LINEAR_FDB_TOP), Lid.LAST_UNICAST.value());
        if (multicast) {
            last = Math.min(
                    SwitchTable.FIRST_MULTICAST + info.get(SwitchInfo.MULTICAST_FDB_CAP) - 1,
                    SwitchTable.LAST_MULTICAST);
            int top = info.get(SwitchInfo.MULTICAST_FDB_TOP);
            last = all || top < SwitchTable.FIRST_MULTICAST - 1 ? last : Math.min(last, top);
        }
        int first = Math.max(from.value(), multicast ? SwitchTable.FIRST_MULTICAST : 0);
        return new SwitchTable(port, owner, multicast, first, to.value() == 0 ? last : Math.min(last, to.value()));
    }

    /** Prints it, or keeps it for {@link #finish}. {@code unknown} is said of a LID with no owner. */
    final void show(SwitchTable table, String unknown) {
        SwitchTable.Switch owner = table.owner();
        Guid guid = owner.node().get(NodeInfo.NODE_GUID);
        int[] lids = table.lids().filter(lid -> all || table.isRouted(lid)).toArray();
        if (json()) {
            entries.add(multicast ? multicastJson(guid, table, lids) : unicastJson(guid, table));
            return;
        }
        var text = new StringBuilder(Text.format(
                "%s [0x%x-0x%x] of switch %s guid %s (%s):\n",
                multicast ? "Multicast mlids" : "Unicast lids",
                table.first(),
                table.last(),
                owner.where(),
                guid,
                owner.name()));
        if (multicast) {
            multicastText(text, table, lids);
        } else {
            unicastText(text, table, lids, unknown);
        }
        out().print(text.append(lids.length)
                .append(all ? " " : " valid ")
                .append(multicast ? "mlids" : "lids")
                .append(" dumped \n"));
    }

    final void finish() throws IOException {
        printJson(new Json(entries, new TreeMap<>(owners)));
    }

    private void unicastText(StringBuilder text, SwitchTable table, int[] lids, String unknown) {
        text.append("  Lid  Out   Destination\n       Port     Info \n");
        LidOwner named = null;
        for (int lid : lids) {
            text.append("0x")
                    .append(HEX.toHexDigits((char) lid))
                    .append(' ')
                    .append(Integer.toString(1000 + table.exit(lid)), 1, 4)
                    .append(' ');
            boolean routed = table.isRouted(lid);
            if (brief) {
                text.append('\n');
            } else if (lid == 0 && !routed) {
                text.append(": (path #0 - illegal port)\n");
            } else if (named != null && lid <= named.lastLid()) {
                text.append(": (").append(furtherPath(named, lid, routed)).append(")\n");
            } else {
                named = routed ? owners.get(lid) : null;
                String owner = named == null
                        ? unknown
                        : named.type() + " portguid " + named.portGuid() + ": '" + named.name() + "'";
                text.append(": (").append(routed ? owner : "illegal port").append(")\n");
            }
        }
    }

    private static String furtherPath(LidOwner owner, int lid, boolean routed) {
        int index = lid - owner.firstLid();
        return routed
                ? "path #" + (index + 1) + " out of " + (owner.lastLid() - owner.firstLid() + 1) + ": portguid "
                        + owner.portGuid()
                : "path #" + index + " - illegal port";
    }

    private void multicastText(StringBuilder text, SwitchTable table, int[] lids) {
        int ports = table.owner().portCount();
        if (brief) {
            text.append(" MLid       Port Mask\n");
        } else {
            text.append(ports > 9 ? "            " + row(ports, port -> port % 10 == 0 ? port / 10 % 10 : " ") : "");
            text.append("     Ports: ").append(row(ports, port -> port % 10)).append(" MLid\n");
        }
        if (options.verbose) {
            SwitchInfo info = table.owner().info();
            text.append(Text.format(
                    "Switch multicast mlid capability is %d top is 0x%x\n",
                    info.get(SwitchInfo.MULTICAST_FDB_CAP), info.get(SwitchInfo.MULTICAST_FDB_TOP)));
        }
        for (int lid : lids) {
            List<Integer> exits = table.exits(lid);
            text.append("0x").append(HEX.toHexDigits((char) lid)).append("      ");
            text.append(
                    brief
                            ? table.masks(lid)
                                    .mapToObj(mask -> HEX.toHexDigits((char) mask))
                                    .collect(Collectors.joining("", "", "\n"))
                            : row(ports, port -> exits.contains(port) ? "x" : " "));
        }
    }

    private static String row(int ports, IntFunction<Object> cell) {
        return IntStream.rangeClosed(0, ports)
                .mapToObj(port -> cell.apply(port) + " ")
                .collect(Collectors.joining("", "", "\n"));
    }

    private static UnicastJson unicastJson(Guid guid, SwitchTable table) {
        var exits = new int[Math.max(0, table.last() - table.first() + 1)];
        Arrays.fill(exits, -1);
        table.lids().forEach(lid -> exits[lid - table.first()] = table.exit(lid));
        return new UnicastJson(guid, table.owner().name(), table.first(), exits);
    }

    private static MulticastJson multicastJson(Guid guid, SwitchTable table, int[] lids) {
        Map<Integer, List<Integer>> exits = new TreeMap<>();
        Arrays.stream(lids).forEach(lid -> exits.put(lid, table.exits(lid)));
        return new MulticastJson(guid, table.owner().name(), exits);
    }
}
