package org.madrigal.monitor.internal.mutes;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.internal.state.Values;

record StoredMute(
        int id,
        Optional<End> node,
        Optional<String> kind,
        Optional<Instant> until,
        Optional<String> accepted,
        String reason,
        Instant created)
        implements Mute {

    boolean isInForce(Instant now) {
        return until.map(now::isBefore).orElse(true);
    }

    boolean covers(Finding finding) {
        return kind.map(finding.rule().kind()::equals).orElse(true)
                && accepted.map(finding.detail()::equals).orElse(true)
                && node.map(place -> isAt(place, finding)).orElse(true);
    }

    /**
     * A fault of a switch is named by one of its cables, a dead pod by one of its switches, and a fault of the subnet by some port. Muting that cable or that port's node
     * must not hide them, unless the kind says so.
     */
    private boolean isAt(End place, Finding finding) {
        return switch (finding.scope()) {
            case HOST_LINK, SWITCH_LINK ->
                has(place, finding.near())
                        || finding.far().filter(far -> has(place, far)).isPresent();
            case NODE ->
                has(place, finding.near())
                        && (kind.isPresent()
                                || ((place.port() == 0 || finding.far().isEmpty()) && !affectsOtherSwitches(finding)));
            case SUBNET -> has(place, finding.near()) && kind.isPresent();
        };
    }

    private static boolean affectsOtherSwitches(Finding finding) {
        return finding.affected().stream()
                .anyMatch(end ->
                        end.port() == 0 && !end.node().equals(finding.near().node()));
    }

    private static boolean has(End place, End end) {
        return place.node().equals(end.node()) && (place.port() == 0 || place.port() == end.port());
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(id);
        Values.writeOptional(out, node, Values::writeEnd);
        Values.writeOptional(out, kind, DataOutput::writeUTF);
        Values.writeOptional(out, until, Values::writeTime);
        Values.writeOptional(out, accepted, DataOutput::writeUTF);
        out.writeUTF(reason);
        Values.writeTime(out, created);
    }

    static StoredMute readFrom(DataInput in) throws IOException {
        return new StoredMute(
                in.readInt(),
                Values.readOptional(in, Values::readEnd),
                Values.readOptional(in, DataInput::readUTF),
                Values.readOptional(in, Values::readTime),
                Values.readOptional(in, DataInput::readUTF),
                in.readUTF(),
                Values.readTime(in));
    }
}
