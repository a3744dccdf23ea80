package org.madrigal.driver.verbs.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Guid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps {@code verbs:} and {@code verbs:DEVICE} on the port that each first chose, since a host's ports can be on different
 * subnets. The file is read at each opening, so deleting it takes no restart. After the line with its version it has one for
 * each URI, with the port's GUID and the ports of QP1 and QP0:
 *
 * <pre>
 * version 1
 * verbs: 0x0002c90300000007 mlx5_0/1 smi0/2
 * </pre>
 */
public final class ChosenPorts {
    private static final Logger LOG = LoggerFactory.getLogger(ChosenPorts.class);
    private static final String VERSION = "version 1";
    private static final int MAX_BYTES = 1 << 16;
    private static final Pattern LINE =
            Pattern.compile("verbs:(\\S*) (0x\\p{XDigit}{16}) (\\S+)/(\\d{1,3}) (\\S+)/(\\d{1,3})");

    private final @Nullable Path file;
    /** The choices that no file holds, by path. */
    private final Map<String, Choice> unsaved = new HashMap<>();

    record Choice(Guid guid, PortName gsi, PortName smi) {}

    /** With no file, choices last as long as this object. */
    public ChosenPorts(@Nullable Path file) {
        this.file = file;
    }

    /** Where an instance with this data folder has the file. */
    public static Path fileIn(Path data) {
        return data.resolve("verbs/chosen-ports");
    }

    /** Takes an empty path, {@code DEVICE} or {@code DEVICE/PORT}. An IOException says why that port is absent. */
    public synchronized SelectedPort select(String path, Sysfs sysfs) throws IOException {
        boolean ours = HostPorts.leavesAChoice(path);
        var ports = new HostPorts(sysfs);
        Map<String, Choice> saved = ours && file != null ? read(file) : new TreeMap<>();
        Choice before = saved.getOrDefault(path, unsaved.get(path));
        HostPorts.Selection now = before == null
                ? ports.select(path)
                : ports.find(path, before).orElseThrow(() -> ports.absent(whyNoOther(path, before)));
        ports.skipped().forEach(reason -> LOG.warn("Skipped: {}", reason));
        var choice = new Choice(now.guid(), now.selected().gsi(), now.selected().smi());
        // Until its SMI device is there, a multi-plane port has no plane to keep.
        boolean gainedPlane = before != null && before.gsi.equals(before.smi) && !choice.gsi.equals(choice.smi);
        if (ours && now.isSettled() && (before == null || gainedPlane)) {
            LOG.info("verbs:{} has chosen {}, port GUID {}, and stays on it", path, choice.gsi, choice.guid);
            keep(path, choice, saved);
        }
        return now.selected();
    }

    /** The port that the file has for {@code verbs:}, without choosing one. An IOException says why that port is absent. */
    public synchronized Optional<SelectedPort> stored(Sysfs sysfs) throws IOException {
        Choice before = file == null ? null : read(file).get("");
        if (before == null) {
            return Optional.empty();
        }
        var ports = new HostPorts(sysfs);
        return Optional.of(ports.find("", before)
                .orElseThrow(() -> ports.absent(whyNoOther("", before)))
                .selected());
    }

    private String whyNoOther(String path, Choice before) {
        return "verbs:" + path + " stays on the port that it chose, " + before.guid + " (then " + before.gsi
                + "), which is absent: name another as verbs:DEVICE/PORT"
                + (unsaved.containsKey(path) ? "" : ", or delete " + file + " to choose again");
    }

    private void keep(String path, Choice choice, Map<String, Choice> saved) {
        unsaved.put(path, choice);
        if (file == null) {
            return;
        }
        saved.put(path, choice);
        try {
            write(file, saved);
            unsaved.remove(path);
        } catch (IOException e) {
            LOG.warn(
                    "verbs:{} may choose another port after a restart, since {} cannot be written: {}",
                    path,
                    file,
                    e.toString());
        }
    }

    /** A file that cannot be understood is left as it is. Choosing again in its place could change the subnet unnoticed. */
    private static Map<String, Choice> read(Path file) throws IOException {
        Map<String, Choice> choices = new TreeMap<>();
        if (!Files.exists(file)) {
            return choices;
        }
        List<String> lines;
        try (var in = Files.newInputStream(file)) {
            lines = new String(in.readNBytes(MAX_BYTES), UTF_8).lines().toList();
        }
        if (lines.isEmpty() || !lines.get(0).equals(VERSION)) {
            throw new IOException(file + " does not start with '" + VERSION
                    + "', the only one that this release reads: use a newer release, or delete it to choose again");
        }
        for (int i = 1; i < lines.size(); i++) {
            Matcher line = LINE.matcher(lines.get(i));
            if (!line.matches()) {
                throw new IOException(
                        "line " + (i + 1) + " of " + file + " is damaged: delete the file to choose again");
            }
            choices.put(line.group(1), new Choice(Guid.parse(line.group(2)), portAt(line, 3), portAt(line, 5)));
        }
        return choices;
    }

    private static PortName portAt(Matcher line, int group) {
        return new PortName(line.group(group), Integer.parseInt(line.group(group + 1)));
    }

    private static void write(Path file, Map<String, Choice> choices) throws IOException {
        var text = new StringBuilder(VERSION + "\n");
        choices.forEach((path, choice) ->
                text.append("verbs:" + path + " " + choice.guid + " " + choice.gsi + " " + choice.smi + "\n"));
        Path draft = Files.createDirectories(file.getParent()).resolve(file.getFileName() + ".new");
        try (var out = new FileOutputStream(draft.toFile())) {
            out.write(text.toString().getBytes(UTF_8));
            out.getFD().sync();
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
