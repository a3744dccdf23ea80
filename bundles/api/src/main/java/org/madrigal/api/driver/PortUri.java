package org.madrigal.api.driver;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code scheme:path?name=value&name=value}. Nothing is percent-encoded: a path is written as it is in a shell.
 *
 * @param path may be empty
 */
public record PortUri(String scheme, String path, Map<String, String> options) {
    private static final Pattern SYNTAX = Pattern.compile("([a-z][a-z0-9]*):(.*?)(?:\\?([^?/=]+=.*))?");

    public PortUri {
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /**
     * Spaces around it make no difference.
     *
     * @throws IllegalArgumentException if it has no scheme, or an option comes twice or has no value
     */
    public static PortUri parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a port URI such as sim:, sim:FILE or ibsim:NAME");
        }
        Map<String, String> options = new LinkedHashMap<>();
        for (String option :
                parts.group(3) == null ? new String[0] : parts.group(3).split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (pair.length != 2 || options.put(pair[0], pair[1]) != null) {
                throw new IllegalArgumentException("option '" + option + "' must be given once, as name=value");
            }
        }
        return new PortUri(parts.group(1), parts.group(2), options);
    }

    public Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    /** Refuses any other option, so that a misspelt one is not ignored. */
    public void allowOnly(String... names) {
        for (String name : options.keySet()) {
            if (!List.of(names).contains(name)) {
                throw new IllegalArgumentException("unknown option '%s': %s: takes %s"
                        .formatted(name, scheme, names.length == 0 ? "none" : String.join(", ", names)));
            }
        }
    }
}
