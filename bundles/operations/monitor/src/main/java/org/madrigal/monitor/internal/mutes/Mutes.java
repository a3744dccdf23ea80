package org.madrigal.monitor.internal.mutes;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.internal.state.StateFile;
import org.madrigal.monitor.internal.state.Values;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Printable;

/** A subnet's mutes. A change counts only once it is in the file. Any thread may use it. */
public final class Mutes {
    public static final int LIMIT = 10_000;

    private static final int LONGEST_REASON = 200;

    private final StateFile file;
    private volatile Table table;

    /** {@code byNode} has those with no place under the empty key. */
    private record Table(int lastId, List<StoredMute> all, Map<Optional<Guid>, List<StoredMute>> byNode) {
        Table(int lastId, List<StoredMute> all) {
            this(
                    lastId,
                    all,
                    all.stream()
                            .collect(Collectors.groupingBy(mute -> mute.node().map(End::node))));
        }
    }

    /** Reads the file. */
    public Mutes(Path path, Consumer<String> warnings) {
        file = new StateFile(path, 1);
        table = file.read((in, version) -> new Table(in.readInt(), Values.readList(in, StoredMute::readFrom)), warnings)
                .orElseGet(() -> new Table(0, List.of()));
    }

    public List<Mute> inForce(Instant now) {
        return List.copyOf(current(now).toList());
    }

    public Optional<Mute> covering(Finding finding, Instant now) {
        Map<Optional<Guid>, List<StoredMute>> byNode = table.byNode();
        return Stream.of(Optional.of(finding.near().node()), finding.far().map(End::node), Optional.<Guid>empty())
                .flatMap(node -> byNode.getOrDefault(node, List.of()).stream())
                .filter(mute -> mute.isInForce(now) && mute.covers(finding))
                .map(Mute.class::cast)
                .findFirst();
    }

    public Mute mute(Optional<End> node, Optional<String> kind, Instant until, String reason, Instant now)
            throws IOException {
        if (node.isEmpty() && kind.isEmpty()) {
            throw new IllegalArgumentException("a mute needs a node or a kind");
        }
        if (!until.isAfter(now) || until.isAfter(Values.LAST_TIME)) {
            throw new IllegalArgumentException(
                    "a mute cannot end at " + until + ": it is " + now.truncatedTo(ChronoUnit.SECONDS));
        }
        Optional<Instant> end = Optional.of(until.truncatedTo(ChronoUnit.MILLIS));
        return add(id -> new StoredMute(id, node, kind, end, Optional.empty(), checked(reason), now), now);
    }

    public Mute accept(Finding finding, String reason, Instant now) throws IOException {
        Optional<String> kind = Optional.of(finding.rule().kind());
        Optional<String> detail = Optional.of(finding.detail());
        return add(
                id -> new StoredMute(
                        id, Optional.of(finding.near()), kind, Optional.empty(), detail, checked(reason), now),
                now);
    }

    public synchronized boolean remove(int id, Instant now) throws IOException {
        boolean known = current(now).anyMatch(mute -> mute.id() == id);
        if (known) {
            save(new Table(
                    table.lastId(), current(now).filter(mute -> mute.id() != id).toList()));
        }
        return known;
    }

    private synchronized Mute add(IntFunction<StoredMute> withId, Instant now) throws IOException {
        if (current(now).count() >= LIMIT) {
            throw new IllegalArgumentException("there are " + LIMIT + " mutes already");
        }
        StoredMute mute = withId.apply(table.lastId() + 1);
        save(new Table(mute.id(), Stream.concat(current(now), Stream.of(mute)).toList()));
        return mute;
    }

    private void save(Table next) throws IOException {
        file.write(out -> {
            out.writeInt(next.lastId());
            Values.writeList(out, next.all(), (to, mute) -> mute.writeTo(to));
        });
        table = next;
    }

    private Stream<StoredMute> current(Instant now) {
        return table.all().stream().filter(mute -> mute.isInForce(now));
    }

    private static String checked(String reason) {
        String line = Printable.of(reason).strip();
        if (line.isEmpty() || line.length() > LONGEST_REASON) {
            throw new IllegalArgumentException("a reason has 1 to " + LONGEST_REASON + " characters");
        }
        return line;
    }
}
