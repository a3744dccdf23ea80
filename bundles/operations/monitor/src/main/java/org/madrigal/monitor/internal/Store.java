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
import org.madrigal.monitor.internal.counters.Totals;
import org.madrigal.monitor.internal.fabric.KnownSubnets;
import org.madrigal.monitor.internal.findings.FindingLog;
import org.madrigal.monitor.internal.mutes.Mutes;
import org.madrigal.monitor.internal.plan.PlanCodec;
import org.madrigal.monitor.internal.plan.SavedPlan;
import org.madrigal.monitor.internal.state.StateFile;
import org.madrigal.topology.internal.plan.Plan;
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
    private final Mutes mutes;
    private KnownSubnets subnets;
    private volatile @Nullable SavedPlan plan;
    private volatile @Nullable String unsaved;

    /** Reads the files. */
    Store(Path folder) {
        totalsFile = new StateFile(folder.resolve("totals"), Totals.VERSION);
        eventsFile = new StateFile(folder.resolve("events"), FindingLog.VERSION);
        fabricFile = new StateFile(folder.resolve("fabric"), KnownSubnets.VERSION);
        planFile = new StateFile(folder.resolve("plan"), PlanCodec.VERSION);
        totals = totalsFile.read(Totals::readFrom, damage::add).orElseGet(Totals::empty);
        findingLog = eventsFile.read(FindingLog::readFrom, damage::add).orElseGet(FindingLog::new);
        subnets = fabricFile.read(KnownSubnets::readFrom, damage::add).orElse(KnownSubnets.NONE);
        plan = planFile.read(PlanCodec::read, damage::add).map(SavedPlan::new).orElse(null);
        mutes = new Mutes(folder.resolve("mutes"), damage::add);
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

    KnownSubnets subnets() {
        return subnets;
    }

    Mutes mutes() {
        return mutes;
    }

    Optional<String> unsaved() {
        return Optional.ofNullable(unsaved);
    }

    Optional<SavedPlan> plan() {
        return Optional.ofNullable(plan);
    }

    List<String> warnings() {
        return Stream.concat(damage.stream(), Stream.ofNullable(unsaved)).toList();
    }

    synchronized void savePlan(Plan newPlan) throws IOException {
        planFile.write(out -> PlanCodec.write(newPlan, out));
        plan = new SavedPlan(newPlan);
    }

    synchronized void deletePlan() throws IOException {
        planFile.delete();
        plan = null;
    }

    /** A full disk stops no sweep: the next one tries again. */
    void saveSweep(KnownSubnets seen, boolean newFindings) {
        boolean behind = unsaved != null;
        boolean newFabric = !seen.equals(subnets);
        subnets = seen;
        try {
            totalsFile.write(totals::writeTo);
            if (newFindings || behind) {
                eventsFile.write(findingLog::writeTo);
            }
            if (newFabric || behind) {
                fabricFile.write(seen::writeTo);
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
