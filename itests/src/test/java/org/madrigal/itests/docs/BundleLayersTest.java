package org.madrigal.itests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The bundles of the distribution depend on each other only as docs/architecture.md says. */
class BundleLayersTest {
    private static final Map<String, Set<String>> IMPORTS = new TreeMap<>();
    private static final Map<String, String> EXPORTERS = new TreeMap<>();

    @BeforeAll
    static void readTheManifests() {
        for (Manifest manifest : Manifest.ofTheDistribution()) {
            IMPORTS.put(manifest.bundle(), manifest.imports().keySet());
            manifest.exports().keySet().forEach(name -> EXPORTERS.put(name, manifest.bundle()));
        }
    }

    @Test
    void theCoreAndTheProtocolsNeedOnlyTheWireTheApiAndTheRuntime() {
        assertThat(needs("wire")).isEmpty();
        assertThat(needs("api")).containsOnly("wire");
        assertThat(needs("runtime")).containsOnly("api", "wire");
        assertThat(List.of("core", "smi", "rmpp", "redirect"))
                .allSatisfy(bundle -> assertThat(needs(bundle)).isSubsetOf("api", "wire", "runtime"));
    }

    @Test
    void theBaseOfTheConsoleKnowsNoClientAndNoScope() {
        assertThat(needs("shell")).containsOnly("api", "wire", "runtime");
    }

    @Test
    void congestionControlUsesThePublicApiAloneAndNothingElseKnowsIt() {
        List<String> bundles = List.of("client.cc", "agent.cc", "console.cc");

        assertThat(bundles)
                .allSatisfy(bundle -> assertThat(IMPORTS.get(bundle)).noneMatch(name -> name.contains(".internal")));
        assertThat(IMPORTS.keySet())
                .filteredOn(bundle -> needs(bundle).contains("client.cc"))
                .containsOnly("agent.cc", "console.cc");
    }

    @Test
    void theVendorsBundlesUseThePublicApiAloneAndNothingElseKnowsThem() {
        assertThat(List.of("mellanox.registers", "mellanox.sim", "mellanox.health"))
                .allSatisfy(bundle -> assertThat(IMPORTS.get(bundle))
                        .noneMatch(name -> name.contains(".internal") && !name.contains(".mellanox.")));
        assertThat(IMPORTS.keySet())
                .filteredOn(bundle -> needs(bundle).contains("mellanox.registers"))
                .containsOnly("mellanox.sim", "mellanox.health");
    }

    @Test
    void aDriverNeedsNothingWhoseRefreshWouldCloseItsPorts() {
        assertThat(IMPORTS.keySet())
                .filteredOn(bundle -> bundle.startsWith("driver."))
                .isNotEmpty()
                .allSatisfy(driver -> assertThat(needs(driver)).isSubsetOf("api", "wire", "topology", "driver.jnr"));
    }

    @Test
    void nobodyCanDependOnTheCoreAProtocolAnAgentOrACommand() {
        assertThat(EXPORTERS.values())
                .contains("api")
                .noneMatch(bundle -> bundle.matches("core|smi|rmpp|redirect|console\\..*|agent\\..*"));
    }

    private static Set<String> needs(String bundle) {
        return IMPORTS.get(bundle).stream()
                .filter(name -> name.startsWith("org.madrigal."))
                .map(EXPORTERS::get)
                .filter(exporter -> !bundle.equals(exporter))
                .collect(Collectors.toSet());
    }
}
