package org.madrigal.doctor.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.settings.internal.check.Spelling;
import org.madrigal.settings.internal.file.SettingsFile;
import org.madrigal.settings.internal.file.UnreadableException;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Unsigned;

/** The keys that an instance in the same home would use. It prints none of them. */
final class Keys {
    private static final String MONITOR = "org.madrigal.monitor.cfg";
    private static final String SA_CLIENT = "org.madrigal.client.sa.cfg";
    private static final String KEYS = "org.madrigal.keys.cfg";

    private final Path etc;
    private final List<String> problems = new ArrayList<>();
    private final long mKey;
    private final long saKey;
    private final Optional<MKeyMap> perPort;

    Keys(Path etc) {
        this.etc = etc;
        mKey = key(MONITOR, ".mKey");
        saKey = key(SA_CLIENT, ".saKey");
        perPort = setting(KEYS, "guid2mkey").filter(file -> !file.isEmpty()).flatMap(this::readMap);
    }

    Result check() {
        if (!problems.isEmpty()) {
            return Result.failed(
                    "keys", String.join("; ", problems), "Mend the setting, or run as the user of the instance.");
        }
        if (Files.notExists(etc)) {
            return Result.ok("keys", etc + " does not exist, so no key is used");
        }
        String mKeys = perPort.isPresent() ? "M_Keys from guid2mkey" : mKey != 0 ? "an M_Key" : "no M_Key";
        return Result.ok("keys", etc + " has " + mKeys + " and " + (saKey != 0 ? "an" : "no") + " SA key");
    }

    /** What to do about a node that answers no SMP. */
    String mKeyCure() {
        return "A node with another M_Key is silent. See that .mKey in " + etc.resolve(MONITOR)
                + " is the subnet manager's, or set guid2mkey in " + KEYS + ".";
    }

    String saKeyCure() {
        return saKey == 0 ? "" : " OpenSM ignores a wrong SA key: check .saKey in " + etc.resolve(SA_CLIENT) + ".";
    }

    <T> Request<T> applyTo(Request<T> request, MadPort port) {
        MadClass madClass = request.mad().madClass();
        if (madClass.isSmp()) {
            return perPort.orElse(MKeyMap.EMPTY).applyTo(request.key(mKey), port);
        }
        return madClass.equals(MadClass.SA) ? request.key(saKey) : request;
    }

    private long key(String file, String name) {
        try {
            return setting(file, name)
                    .map(text -> Unsigned.parse(name, SettingsFile.unquoted(SettingsFile.uncommented(text))))
                    .orElse(0L);
        } catch (IllegalArgumentException e) {
            problems.add(etc.resolve(file) + ": " + e.getMessage());
            return 0;
        }
    }

    private Optional<MKeyMap> readMap(String file) {
        try {
            return Optional.of(MKeyMap.read(etc.resolveSibling(file), problems::add));
        } catch (IOException | InvalidPathException e) {
            problems.add("guid2mkey cannot be read: " + Causes.describe(e));
            return Optional.empty();
        }
    }

    private Optional<String> setting(String name, String key) {
        Path file = etc.resolve(name);
        try {
            if (Files.notExists(file)) {
                return Optional.empty();
            }
            SettingsFile settings = SettingsFile.read(file);
            Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            values.putAll(settings.values(this::variable));
            values.keySet().stream()
                    .filter(typed -> !typed.equalsIgnoreCase(key) && Spelling.isClose(typed, key))
                    .forEach(typed -> problems.add(file + ": line " + settings.lineOf(typed) + ": unknown key " + typed
                            + "; the nearest known one is " + key));
            return Optional.ofNullable(values.get(key))
                    .map(value -> value.toString().strip());
        } catch (UnreadableException e) {
            problems.add(file + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private @Nullable String variable(String name) {
        if (name.equals("karaf.etc")) {
            return etc.toString();
        }
        return name.startsWith("env:") ? System.getenv(name.substring("env:".length())) : System.getProperty(name);
    }
}
