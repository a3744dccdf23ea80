package org.madrigal.itests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.itests.support.Child;

/**
 * What ibutils' ibtopodiff says of a topology file and the links that OpenSM has dumped. Debian's build crashes before its final
 * report, in both of its modes. So this reads the verbose trace of its first phase, which matches nodes and compares port numbers.
 */
public record Ibtopodiff(String text) {
    /** It starts at port 1 of an adapter, which must be cabled as planned. */
    public static Ibtopodiff of(Path plan, Path dumps, String startHost, String startPortGuid) throws IOException {
        DebianPackages ibutils = DebianPackages.fetch("ibutils");
        ProcessBuilder builder = ibutils.command(
                dumps,
                "ibtopodiff",
                "-v",
                "-t",
                plan.toString(),
                "-d",
                "opensm-subnet.lst",
                "-s",
                startHost + "/U1",
                "-p",
                "1",
                "-g",
                startPortGuid);
        try (Stream<Path> files = Files.walk(ibutils.file("usr/lib"))) {
            builder.environment()
                    .put(
                            "IBDM_IBNL_PATH",
                            files.filter(file -> file.endsWith("ibnl"))
                                    .findFirst()
                                    .orElseThrow()
                                    .toString());
        }
        builder.command().addAll(0, List.of("stdbuf", "-oL"));
        String text = Child.run(builder).out();
        assertThat(text).contains("-V- Visiting Node:");
        return new Ibtopodiff(text);
    }

    /** The plan's systems that it has found in the fabric. */
    public Set<String> matched() {
        return names("Matched Node:\\S+ and:(\\S+)/U1");
    }

    /** The hosts whose cable ends at another port number than planned. */
    public Set<String> miscabledHosts() {
        return names("Matched node:(\\S+)/U1 by name - but some ports are different");
    }

    /** The switches with a port that is not as planned. It does not say which port, and judges each switch from one side. */
    public Set<String> miscabledSwitches() {
        return names("Qualified Nodes:(\\S+)/U1 to:\\S+ with:[1-9]\\d* mismatches");
    }

    private Set<String> names(String line) {
        return Pattern.compile(line)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }
}
