package org.madrigal.itests.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.core.internal.Core;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Payload;
import org.osgi.framework.Constants;

/** The simulation's agent for Sets. It is upgraded as the deployer does it, to versions that are good or broken. */
final class UpgradedCounter {
    /** How often each Set has run on each node. Kept outside the agent, to check the count that it hands over. */
    private final Map<String, Integer> executions = new HashMap<>();

    private final TestFabric fabric;
    private final Function<Routes.Handler, Routes> claims;
    private Version serving;
    private Deployment deployment;
    private long servingBundle;
    private long lastBundle;
    private int refusals;

    enum Defect {
        NONE,
        ROUTES,
        TAKE_OVER
    }

    UpgradedCounter(TestFabric fabric, Function<Routes.Handler, Routes> claims) {
        this.fabric = fabric;
        this.claims = claims;
        serving = new Version(Defect.NONE);
        deployment = deploy(serving);
        servingBundle = lastBundle;
    }

    void upgrade(Defect defect) {
        Upgrades upgrades = ((Core) fabric.platform()).whiteboard().agents();
        try (Upgrades.Upgrade upgrade = upgrades.begin(servingBundle, lastBundle + 1)) {
            var next = new Version(defect);
            Deployment beside = deploy(next);
            Throwable refusal = catchThrowable(upgrade::commit);
            if (defect == Defect.NONE) {
                assertThat(refusal).isNull();
                deployment.close();
                deployment = beside;
                serving = next;
                servingBundle = lastBundle;
            } else {
                assertThat(refusal).isInstanceOf(UpgradeRefusedException.class);
                beside.close();
                refusals++;
            }
        }
    }

    void checkThatNoSetRanTwiceAndNoStateWasLost() {
        assertThat(refusals).isPositive();
        assertThat(executions)
                .isNotEmpty()
                .allSatisfy((set, times) -> assertThat(times).as(set).isOne());
        assertThat(serving.count).as("the count that was handed over").isEqualTo(executions.size());
    }

    private Deployment deploy(Version version) {
        return fabric.deploy(version, Map.of(Serves.NAME, "counter", Constants.SERVICE_BUNDLEID, ++lastBundle));
    }

    private final class Version implements MadAgent {
        private final Defect defect;
        private int count;

        Version(Defect defect) {
            this.defect = defect;
        }

        @Override
        public Routes routes() {
            failIf(Defect.ROUTES);
            return claims.apply(exchange -> {
                long id = exchange.request().modifier();
                String node = exchange.port().local().orElseThrow().nodeName();
                executions.merge("Set " + id + " on " + node, 1, Integer::sum);
                count++;
                exchange.reply(Payload.wrap(Simulation.answerTo(id)));
            });
        }

        @Override
        public Optional<Payload> handOver() {
            Payload state = Payload.wrap(
                    ByteBuffer.allocate(Integer.BYTES).putInt(count).array());
            count = 0;
            return Optional.of(state);
        }

        @Override
        public void takeOver(Payload state) {
            failIf(Defect.TAKE_OVER);
            count = ByteBuffer.wrap(state.toByteArray()).getInt();
        }

        private void failIf(Defect place) {
            if (defect == place) {
                throw new IllegalStateException("planted");
            }
        }
    }
}
