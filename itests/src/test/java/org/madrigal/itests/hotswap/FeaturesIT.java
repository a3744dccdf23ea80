package org.madrigal.itests.hotswap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

class FeaturesIT {
    @Test
    void installingEachOfOurFeaturesBringsItsCommandsAndLeavesThePortOpen() throws IOException {
        String defaults = Files.readString(
                Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/etc/org.apache.karaf.features.cfg"));
        try (Madrigal madrigal = Madrigal.inNewHome()) {
            madrigal.configure(
                    "org.apache.karaf.features.cfg",
                    defaults
                            + "\nfeaturesBoot = framework, madrigal-container, madrigal-core, madrigal-sim, madrigal-shell\n");
            madrigal.start();
            String before = madrigal.output("service:list org.madrigal.api.MadPort");
            List<String> missing = features(madrigal, "Uninstalled");
            assertThat(missing).contains("madrigal-redirect", "madrigal-monitor");

            assertThat(madrigal.exec("fabric:top").status()).isNotZero();
            assertThat(madrigal.output("feature:install madrigal-monitor", "fabric:top -n 0"))
                    .contains("leaf-01-01");

            // The one for all comes last, since it would leave the others nothing to install.
            madrigal.output(missing.stream()
                    .sorted(Comparator.reverseOrder())
                    .map(feature -> "feature:install " + feature)
                    .toArray(String[]::new));

            assertThat(features(madrigal, "Uninstalled")).isEmpty();
            assertThat(madrigal.output("perfquery 1 1", "saquery 1")).contains("PortXmitData", "NodeRecord");
            assertThat(madrigal.output("mad:ports --json")).contains("\"state\" : \"open\"", "\"opens\" : 1,");
            assertThat(serviceId(madrigal.output("service:list org.madrigal.api.MadPort")))
                    .isEqualTo(serviceId(before));
        }
    }

    private static List<String> features(Madrigal madrigal, String state) {
        return madrigal.output("feature:list --no-format")
                .lines()
                .filter(line -> line.startsWith("madrigal") && line.contains(state))
                .map(line -> line.split("\\s")[0])
                .toList();
    }

    private static String serviceId(String listing) {
        return listing.lines()
                .filter(line -> line.contains("service.id"))
                .findFirst()
                .orElseThrow();
    }
}
