package org.madrigal.console.fabric.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.monitor.Finding;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.subnet.TestSubnet;

/** A simulated fabric with a monitor, made from lines such as {@code leaf1,1,gpu01 mlx5_0,1}, which are a sheet's rows too. */
final class PlannedPod implements AutoCloseable {
    static final String HEADER = "A-Node,A-Port,Z-Node,Z-Port\n";

    /** Two rails, and the monitor's own host first. */
    static final String CABLES = """
            spine1,8,admin HCA-1,1
            leaf1,1,gpu01 mlx5_0,1
            leaf1,2,gpu02 mlx5_0,1
            leaf1,3,gpu03 mlx5_0,1
            leaf2,1,gpu01 mlx5_1,1
            leaf2,2,gpu02 mlx5_1,1
            leaf2,3,gpu03 mlx5_1,1
            leaf1,7,spine1,1
            leaf1,8,spine1,2
            leaf2,7,spine1,3
            leaf2,8,spine1,4
            """;

    final TestSubnet subnet;
    final TestConsole console;
    private final Path folder;

    PlannedPod(Path folder, String cables) throws IOException {
        this.folder = folder;
        subnet = TestSubnet.open(
                "sim:" + Files.writeString(Files.createTempFile(folder, "pod", ".net"), netFile(cables)));
        console = subnet.console().in(folder);
    }

    /** Links are 4x SDR. A node's GUID follows from its name, and a suffix such as {@code ~2} changes only the GUID. */
    static String netFile(String cables) {
        Map<String, StringBuilder> nodes = new LinkedHashMap<>();
        for (String cable : cables.lines().toList()) {
            String[] cells = cable.split(",", -1);
            for (int end : List.of(2, 0)) {
                nodes.computeIfAbsent(cells[end], PlannedPod::heading)
                        .append("[%s] \"%s\"[%s]\n"
                                .formatted(cells[end + 1], description(cells[2 - end]), cells[3 - end]));
            }
        }
        return String.join("\n", nodes.values());
    }

    String save(String plan, String options) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("plan"), plan);
        return plan("save plan " + options);
    }

    String plan(String arguments) throws InterruptedException {
        return console.run(PlanCommand.class, arguments.strip());
    }

    List<Finding> differences() {
        return subnet.sweep().findings().stream()
                .filter(finding -> finding.kind() == Finding.Kind.PLAN_MISMATCH)
                .toList();
    }

    List<String> details() {
        return differences().stream().map(Finding::detail).toList();
    }

    @Override
    public void close() {
        subnet.close();
    }

    private static StringBuilder heading(String name) {
        boolean isSwitch = name.matches("(leaf|spine|Quantum|MF0;).*");
        return new StringBuilder("%s=0x%x00\n%s \"%s\"\n"
                .formatted(
                        isSwitch ? "switchguid" : "caguid",
                        Integer.toUnsignedLong(name.hashCode()),
                        isSwitch ? "Switch " + (name.startsWith("MF0;") ? 40 : 8) : "Hca 1",
                        description(name)));
    }

    private static String description(String name) {
        String plain = name.replaceFirst("~\\d", "");
        return plain.matches("(leaf|spine).*") ? "MF0;" + plain + ":MQM8700/U1" : plain;
    }
}
