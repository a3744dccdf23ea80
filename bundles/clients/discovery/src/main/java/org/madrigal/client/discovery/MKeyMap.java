package org.madrigal.client.discovery;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.topology.internal.lists.ListFile;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;

/**
 * The M_Key of each port, as OpenSM keeps them in its cache folder. Immutable, and nothing of it prints a key.
 *
 * <p>A protected port answers nothing without its key, not even who it is. So the port at a LID or at the end of a route is looked up
 * in OpenSM's {@code guid2lid} and {@code neighbors}, as OpenSM itself does.
 */
public final class MKeyMap {
    public static final MKeyMap EMPTY = new MKeyMap();

    private static final String HEX = "0[xX](\\p{XDigit}{1,16})";
    private static final Pattern KEY = Pattern.compile(HEX + "\\s+" + HEX);
    private static final Pattern LIDS = Pattern.compile(HEX + "\\s+0[xX](\\p{XDigit}{1,4})\\s+0[xX](\\p{XDigit}{1,4})");
    private static final Pattern CABLE = Pattern.compile(HEX + ":(\\d{1,3})\\s+" + HEX + ":\\d{1,3}");
    private static final int MOST_LIDS_OF_A_PORT = 128;

    private final Map<Guid, Long> keys = new HashMap<>();
    private final Map<Integer, Guid> owners = new HashMap<>();
    private final Map<Exit, Guid> neighbours = new HashMap<>();

    private record Exit(Guid portGuid, int port) {}

    private MKeyMap() {}

    /**
     * Reads {@code guid2mkey}, and the other two files from its folder. A line that cannot be used is skipped with a warning.
     *
     * @throws IOException if one of the three cannot be read
     */
    public static MKeyMap read(Path guid2mkey, Consumer<String> warnings) throws IOException {
        var map = new MKeyMap();
        read(
                guid2mkey,
                KEY,
                "a port GUID and a key, each with 0x",
                warnings,
                line -> map.keys.put(guid(line, 1), Long.parseUnsignedLong(line.group(2), 16)));
        read(
                guid2mkey.resolveSibling("guid2lid"),
                LIDS,
                "a port GUID and two LIDs, each with 0x",
                warnings,
                line -> IntStream.rangeClosed(Integer.parseInt(line.group(2), 16), Integer.parseInt(line.group(3), 16))
                        .limit(MOST_LIDS_OF_A_PORT)
                        .forEach(lid -> map.owners.put(lid, guid(line, 1))));
        read(
                guid2mkey.resolveSibling("neighbors"),
                CABLE,
                "GUID:PORT twice",
                warnings,
                line -> map.neighbours.put(new Exit(guid(line, 1), Integer.parseInt(line.group(2))), guid(line, 3)));
        return map;
    }

    /** An SMP that leaves the local port, with the key of the port that it goes to. Any other request is returned as it is. */
    public <T> Request<T> applyTo(Request<T> request, MadPort from) {
        if (keys.isEmpty() || !request.mad().madClass().isSmp()) {
            return request;
        }
        return target(request, from).map(keys::get).map(request::key).orElse(request);
    }

    private Optional<Guid> target(Request<?> request, MadPort from) {
        Optional<Lid> lid = request.destination().map(Address::lid).filter(Lid::isUnicast);
        Optional<Guid> port = lid.isPresent()
                ? lid.map(start -> owners.get(start.value()))
                : from.local().map(local -> local.node().get(NodeInfo.PORT_GUID));
        DirectedRoute route = request.mad().isDirected() ? request.mad().route() : DirectedRoute.LOCAL;
        for (int hop = 1; hop <= route.hops(); hop++) {
            int exit = route.port(hop);
            port = port.map(guid -> neighbours.get(new Exit(guid, exit)));
        }
        return port;
    }

    /** No warning quotes its line, which may hold a key. */
    private static void read(
            Path file, Pattern form, String expected, Consumer<String> warnings, Consumer<Matcher> entries)
            throws IOException {
        ListFile.read(file, warnings, IOException::new, (entry, warn) -> {
            Matcher line = form.matcher(entry);
            if (line.matches()) {
                entries.accept(line);
            } else {
                warn.accept("expected " + expected + "; the line is skipped");
            }
        });
    }

    private static Guid guid(Matcher line, int group) {
        return Guid.of(Long.parseUnsignedLong(line.group(group), 16));
    }
}
