package org.madrigal.launcher.internal.client;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.madrigal.launcher.internal.control.Settings;

/** What differs from run to run, as a Java argument file: Karaf's script would split an option at its spaces. */
final class JvmArguments {
    /** A short life does not repay the optimising compiler. */
    static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

    private static final String DEMO_FABRIC = "sim:";
    private static final String CONFIGURATION_FILE = ".*[.](cfg|config|json)";
    private static final String PORT_FILE = Settings.PORT_FACTORY_PID + "[-~]" + CONFIGURATION_FILE;

    private JvmArguments() {}

    static byte[] of(Path etc, List<String> givenPorts, Map<String, String> extra, List<String> options)
            throws IOException {
        long portFiles = givenPorts.isEmpty() ? portFiles(etc) : 0;
        boolean demo = givenPorts.isEmpty() && portFiles == 0;
        List<String> ports = demo ? List.of(DEMO_FABRIC) : givenPorts;

        Map<String, String> properties = new TreeMap<>(extra);
        properties.put(Settings.PORT_IS_DEMO, Boolean.toString(demo));
        properties.put(Settings.PORT_COUNT, Long.toString(portFiles + ports.size()));
        for (int i = 0; i < ports.size(); i++) {
            properties.put(Settings.PORT_PREFIX + i, ports.get(i));
        }
        String hidden = givenPorts.isEmpty() ? "" : "(?!" + PORT_FILE + ")";
        properties.put("madrigal.etc.filter", hidden + CONFIGURATION_FILE);

        List<String> arguments = new ArrayList<>(OutOfMemory.JVM_OPTIONS);
        arguments.addAll(HeapDefaults.of(System.getenv()));
        arguments.addAll(options);
        properties.forEach((key, value) -> arguments.add("-D" + key + "=" + value));
        return arguments.stream()
                .map(JvmArguments::quoted)
                .collect(joining("\n", "", "\n"))
                .getBytes(Charset.forName(System.getProperty("native.encoding")));
    }

    private static long portFiles(Path etc) throws IOException {
        try (Stream<Path> files = Files.list(etc)) {
            return files.filter(file -> etc.relativize(file).toString().matches(PORT_FILE))
                    .count();
        }
    }

    private static String quoted(String argument) {
        String escaped = argument.replace("\\", "\\\\").replace("\"", "\\\"");
        return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
    }
}
