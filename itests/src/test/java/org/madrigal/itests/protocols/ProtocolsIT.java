package org.madrigal.itests.protocols;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;
import org.osgi.framework.BundleActivator;

/** The protocol bundles, and the services that steer them, come and go under one opening of the port. */
class ProtocolsIT {
    static final String FABRIC = "sim:fat-tree?k=4&seed=3";
    static final Path PMA_REDIRECT =
            Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/examples/pma-redirect.jar");

    private static final String PERFQUERY = "perfquery 2 1";

    private final Madrigal madrigal = Madrigal.shared(FABRIC);

    @AfterEach
    void thePortWasOpenedOnce() {
        assertThat(madrigal.output("mad:redirects --clear", "mad:ports --json"))
                .contains("\"state\" : \"open\"", "\"opens\" : 1,");
    }

    @Test
    void aHandlerInDeployMovesThePmaUntilItIsRemoved() throws IOException {
        Path jar = madrigal.deploy(PMA_REDIRECT, "pma-redirect.jar");
        await().atMost(Child.PATIENCE)
                .until(() -> madrigal.output(PERFQUERY, "mad:redirects").contains("LID 2 QP 1"));
        String moved = madrigal.output("mad:redirects --json");
        assertThat(moved).contains("\"madClass\" : \"PM\"").doesNotContainIgnoringCase("qKey");

        assertThat(madrigal.output("bundle:update org.madrigal.agent.pma", "mad:redirects --clear", PERFQUERY))
                .contains("Redirects cleared: 1", "PortXmitData");
        assertThat(madrigal.output("mad:redirects --json")).isEqualTo(moved);

        Files.delete(jar);
        await().atMost(Child.PATIENCE)
                .until(() -> !madrigal.output("mad:redirects --clear", PERFQUERY, "mad:redirects")
                        .contains("LID 2 QP 1"));
    }

    @Test
    void anAgentKeepsItsOwnQueuePairAcrossAnUpdateAndAPolicyCanKeepRequestersAway() throws IOException {
        String ask = "mad:get --text 2 0x35/0x001405 0x10";
        madrigal.output(install(OwnQueuePairAgent.class));
        String first = madrigal.output(ask);
        assertThat(first.strip()).matches("QP \\d+").isNotEqualTo("QP 1");

        madrigal.output("bundle:update " + OwnQueuePairAgent.class.getName(), "mad:redirects --clear");
        assertThat(madrigal.output(ask)).isEqualTo(first);

        madrigal.output(install(NeverFollow.class));
        assertThat(madrigal.exec(ask).failureLine()).contains("status 0x0002 (redirect)");

        madrigal.output(uninstall(NeverFollow.class));
        assertThat(madrigal.output(ask, uninstall(OwnQueuePairAgent.class))).isEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"smi", "rmpp", "redirect"})
    void everyProtocolWorksAfterAnUpdateOf(String bundle) throws IOException {
        madrigal.output(
                install(ProtocolTraffic.class),
                "bundle:update org.madrigal." + bundle,
                "bundle:restart " + ProtocolTraffic.class.getName(),
                uninstall(ProtocolTraffic.class));

        assertThat(madrigal.output("smpquery -D nodeinfo 0,1,3")).contains("Switch");
    }

    @Test
    void rmppsLimitsFollowItsConfiguration() throws IOException {
        String set = "config:property-set -p org.madrigal.rmpp maxTransfers ";
        String transfer = "bundle:restart " + ProtocolTraffic.class.getName();
        madrigal.output(install(ProtocolTraffic.class), set + 1);

        // Both ends are in this instance, so one transfer takes two places.
        await().atMost(Child.PATIENCE).until(() -> madrigal.exec(transfer).err().contains("Error"));
        assertThat(madrigal.output("mad:stats")).contains("rmpp-no-resources");

        madrigal.output("config:delete org.madrigal.rmpp");
        await().atMost(Child.PATIENCE).until(() -> madrigal.exec(transfer).status() == 0);
        madrigal.output(uninstall(ProtocolTraffic.class));
    }

    static String install(Class<? extends BundleActivator> activator) throws IOException {
        return "bundle:install -s " + TestBundle.of(activator).toUri();
    }

    static String uninstall(Class<? extends BundleActivator> activator) {
        return "bundle:uninstall " + activator.getName();
    }
}
