package org.madrigal.checks.structure.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Writes a fabric as ibsim's net file. A name with a space is an adapter's. */
final class NetFile {
    private final Map<String, List<String>> nodes = new LinkedHashMap<>();

    /** Leaves with two links to each spine, and for each rail a leaf with one adapter of each host of its group. */
    static NetFile rails(int groups, int rails, int hostsPerGroup, int spines) {
        var net = new NetFile();
        net.addRails(groups, rails, hostsPerGroup, spines, (one, other) -> true);
        return net;
    }

    void addRails(int groups, int rails, int hostsPerGroup, int spines, BiPredicate<String, String> laid) {
        for (int group = 1; group <= groups; group++) {
            for (int rail = 1; rail <= rails; rail++) {
                String leaf = "leaf" + group + rail;
                for (int host = 1; host <= hostsPerGroup; host++) {
                    linkIf(laid, "gpu" + group + host + " HCA-" + rail, leaf);
                }
                for (int cable = 0; cable < 2 * spines; cable++) {
                    linkIf(laid, leaf, "spine" + (cable / 2 + 1));
                }
            }
        }
    }

    NetFile link(String one, String other) {
        List<String> near = nodes.computeIfAbsent(one, unused -> new ArrayList<>());
        List<String> far = nodes.computeIfAbsent(other, unused -> new ArrayList<>());
        near.add("\"" + other + "\"[" + (far.size() + 1) + "]");
        far.add("\"" + one + "\"[" + near.size() + "]");
        return this;
    }

    String write(Path folder) throws IOException {
        var text = new StringBuilder();
        nodes.forEach((name, ports) -> {
            text.append(name.contains(" ") ? "Hca 1 \"" : "Switch 40 \"")
                    .append(name)
                    .append("\"\n");
            IntStream.range(0, ports.size()).forEach(at -> text.append("[" + (at + 1) + "] " + ports.get(at) + "\n"));
            text.append('\n');
        });
        return "sim:" + Files.writeString(folder.resolve("fabric.net"), text);
    }

    private void linkIf(BiPredicate<String, String> laid, String one, String other) {
        if (laid.test(one, other)) {
            link(one, other);
        }
    }
}
