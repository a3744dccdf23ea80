package org.madrigal.itests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the distribution exports. A package that is added to the API here can never be taken back. */
class ExportsTest {
    private static final List<Manifest> MANIFESTS = Manifest.ofTheDistribution();
    private static final Map<String, String> OPEN = new TreeMap<>();
    private static final Map<String, String> SHARED = new TreeMap<>();

    @BeforeAll
    static void sortTheExports() {
        for (Manifest manifest : MANIFESTS) {
            manifest.exports()
                    .forEach((name, rest) ->
                            (rest.matches(".*mandatory:=\"?madrigal.release.*") ? SHARED : OPEN).put(name, rest));
        }
    }

    @Test
    void anyBundleCanImportTheApiAndTheStandardServletWhiteboard() {
        assertThat(OPEN.keySet())
                .filteredOn(name -> !name.matches("org\\.osgi\\.service\\.(servlet|http)\\b.*"))
                .containsExactly(
                        "org.madrigal.api",
                        "org.madrigal.api.agent",
                        "org.madrigal.api.driver",
                        "org.madrigal.api.hardware",
                        "org.madrigal.api.metrics",
                        "org.madrigal.api.nodes",
                        "org.madrigal.api.redirect",
                        "org.madrigal.api.status",
                        "org.madrigal.capture",
                        "org.madrigal.client.cc",
                        "org.madrigal.client.discovery",
                        "org.madrigal.client.pm",
                        "org.madrigal.client.sa",
                        "org.madrigal.console",
                        "org.madrigal.monitor",
                        "org.madrigal.topology",
                        "org.madrigal.wire",
                        "org.madrigal.wire.pm",
                        "org.madrigal.wire.sa",
                        "org.madrigal.wire.smp");
    }

    @Test
    void onlyBundlesOfTheSameReleaseCanImportTheRest() {
        assertThat(SHARED.keySet())
                .filteredOn(name -> !name.matches("(jnr\\.ffi|com\\.kenai\\.jffi)\\b.*"))
                .containsExactly(
                        "org.madrigal.api.internal.hardware",
                        "org.madrigal.api.internal.pm",
                        "org.madrigal.api.internal.problem",
                        "org.madrigal.api.internal.protocol",
                        "org.madrigal.api.internal.setting",
                        "org.madrigal.api.internal.sweep",
                        "org.madrigal.api.internal.upgrade",
                        "org.madrigal.checks.plan.internal",
                        "org.madrigal.client.pm.internal.errors",
                        "org.madrigal.client.routes.internal",
                        "org.madrigal.client.routes.internal.analysis",
                        "org.madrigal.console.internal.text",
                        "org.madrigal.driver.jnr.internal",
                        "org.madrigal.mellanox.registers.internal",
                        "org.madrigal.runtime.internal.hosting",
                        "org.madrigal.runtime.internal.log",
                        "org.madrigal.runtime.internal.time",
                        "org.madrigal.runtime.internal.window",
                        "org.madrigal.topology.internal.lists",
                        "org.madrigal.topology.internal.names",
                        "org.madrigal.topology.internal.plan",
                        "org.madrigal.topology.internal.structure");
    }

    @Test
    void theApiHasVersionsOfItsOwnAndMentionsNothingInternal() {
        assertThat(OPEN.values()).noneMatch(rest -> rest.contains(".internal") || rest.contains("version=\"0."));
    }

    /** An optional import without the release would resolve to nothing, and fail only when it is used. */
    @Test
    void ourOwnImportsOfTheRestNameTheRelease() {
        assertThat(MANIFESTS.stream().flatMap(manifest -> manifest.imports().entrySet().stream()))
                .filteredOn(clause -> SHARED.containsKey(clause.getKey()))
                .isNotEmpty()
                .allMatch(clause -> clause.getValue().contains("madrigal.release="));
    }
}
