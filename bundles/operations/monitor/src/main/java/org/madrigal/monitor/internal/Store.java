package org.madrigal.monitor.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Topology;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is kept of a subnet across restarts, in a folder of its own. */
final class Store {
    private static final Logger LOG = LoggerFactory.getLogger(Store.class);
    private static final int READABLE_PART = 40;

    private final StateFile totalsFile;
    private final StateFile eventsFile;
    private final StateFile fabricFile;
    private final StateFile planFile;
    private final List<String> damage = new ArrayList<>();

    private final Totals totals;
    private final FindingLog findingLog;
    private @Nullable Topology fabric;
    private volatile @Nullable Topology plan;
    private volatile @Nullable String unsaved;

    /** Reads the files. */
    Store(Path folder) {
        totalsFile = new StateFile(folder.resolve("totals"), 1);
        eventsFile = new StateFile(folder.resolve("events"), FindingCodec.VERSION);
        fabricFile = new StateFile(folder.resolve("fabric"), 1);
        planFile = new StateFile(folder.resolve("plan"), 1);
        totals = totalsFile
                .read((in, version) -> Totals.readFrom(in), damage::add)
                .orElseGet(Totals::empty);
        findingLog = eventsFile.read(FindingLog::readFrom, damage::add).orElseGet(FindingLog::new);
        fabric = fabricFile
                .read((in, version) -> TopologyCodec.read(in), damage::add)
                .orElse(null);
        plan = planFile.read((in, version) -> TopologyCodec.read(in), damage::add)
                .orElse(null);
        damage.forEach(message -> LOG.error("{}", message));
    }

    /** A folder name that is unique to the URI. */
    static String folderName(String uri) {
        String readable = uri.replaceAll("[^A-Za-z0-9]+", "-");
        String unique =
                UUID.nameUUIDFromBytes(uri.getBytes(StandardCharsets.UTF_8)).toString();
        return readable.substring(0, Math.min(readable.length(), READABLE_PART)) + "-" + unique.substring(0, 13);
    }

    Totals totals() {
        return totals;
    }

    FindingLog findingLog() {
        return findingLog;
    }

    /** Every cable and node that has been seen and not forgotten. */
    @Nullable
    Topology fabric() {
        return fabric;
    }

    Optional<Topology> plan() {
        return Optional.ofNullable(plan);
    }

    List<String> warnings() {
        return Stream.concat(damage.stream(), Stream.ofNullable(unsaved)).toList();
    }

    synchronized void savePlan(Topology newPlan) throws IOException {
        planFile.write(out -> TopologyCodec.write(newPlan, out));
        plan = newPlan;
    }

    synchronized void deletePlan() throws IOException {
        planFile.delete();
        plan = null;
    }

    /** A full disk stops no sweep: the next one tries again. */
    void saveSweep(Topology topology, boolean newEvents) {
        boolean behind = unsaved != null;
        boolean newFabric = topology != fabric;
        fabric = topology;
        try {
            totalsFile.write(totals::writeTo);
            if (newEvents || behind) {
                eventsFile.write(findingLog::writeTo);
            }
            if (newFabric || behind) {
                fabricFile.write(out -> TopologyCodec.write(topology, out));
            }
            unsaved = null;
        } catch (IOException e) {
            unsaved = "the monitor's state cannot be saved: " + e;
            if (!behind) {
                LOG.error("{}", unsaved);
            }
        }
    }
}
