package org.madrigal.shell.internal.ib;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.service.component.annotations.Component;

/** The names that each local port's last discovery found. Only completion uses them: an address is looked up afresh. */
@Component(service = KnownNames.class, immediate = true)
public final class KnownNames {
    private final Map<String, List<String>> byPortUri = new ConcurrentHashMap<>();

    void remember(String portUri, List<String> names) {
        byPortUri.put(portUri, names);
    }

    List<String> of(String portUri) {
        return byPortUri.getOrDefault(portUri, List.of());
    }
}
