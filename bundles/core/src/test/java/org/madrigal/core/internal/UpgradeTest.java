package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.core.internal.Rig.ATTRIBUTE;
import static org.madrigal.core.internal.Rig.VENDOR;
import static org.madrigal.core.internal.Rig.text;
import static org.madrigal.core.internal.Rig.textOf;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.osgi.framework.Constants;

/** A bundle with two agents is replaced by another, beside which it runs until the commit. */
class UpgradeTest {
    private static final long OLD = 1;
    private static final long NEW = 2;
    private static final int SECOND = ATTRIBUTE + 1;

    private final Rig rig = new Rig();
    private Upgrades.Upgrade upgrade;

    @BeforeEach
    void serveAndBeginAnUpgrade() {
        deploy(OLD, "first", new Counting("old"));
        deploy(OLD, "second", new Counting("old", SECOND));
        assertThat(askBoth()).containsExactly("old 1", "old 1");
        upgrade = rig.core.whiteboard().agents().begin(OLD, NEW);
    }

    @Test
    void newAgentsStandByUntilTheCommitWhateverTheirRanking() throws UpgradeRefusedException {
        rig.deploy(
                new Counting("new"),
                Serves.NAME,
                "first",
                Constants.SERVICE_BUNDLEID,
                NEW,
                Constants.SERVICE_RANKING,
                9);
        deploy(NEW, "second", new Counting("new", SECOND));
        assertThat(askBoth()).containsExactly("old 2", "old 2");

        upgrade.commit();

        assertThat(askBoth()).containsExactly("new 3", "new 3");
    }

    @Test
    void oneFailedTakeOverGivesEveryOldAgentItsStateBack() {
        deploy(NEW, "first", new Counting("new"));
        deploy(NEW, "second", Counting.failingToTakeOver("new", SECOND));

        assertThatThrownBy(upgrade::commit).hasMessageContainingAll("agent second", "takeOver()", "unknown format");

        assertThat(askBoth()).containsExactly("old 2", "old 2");
    }

    @Test
    void oneAgentWithoutRoutesRefusesTheWholeBundle() {
        deploy(NEW, "first", new Counting("new"));
        deploy(NEW, "second", () -> {
            throw new NoClassDefFoundError("org/example/Missing");
        });

        assertThatThrownBy(upgrade::commit).hasMessageContainingAll("agent second", "routes()", "Missing");

        assertThat(askBoth()).containsExactly("old 2", "old 2");
    }

    @Test
    void aRollbackGoesOnWithoutTheStateThatCannotBeTaken() throws UpgradeRefusedException {
        deploy(NEW, "first", new Counting("new"));
        deploy(NEW, "second", Counting.failingToTakeOver("new", SECOND));

        assertThat(upgrade.commitEvenWithoutState()).singleElement().asString().contains("agent second");

        assertThat(askBoth()).containsExactly("new 2", "new 1");
    }

    @Test
    void aReplyThatTheOldVersionDeferredIsSentAfterTheCommit() throws UpgradeRefusedException {
        List<Exchange> deferred = new ArrayList<>();
        Runnable withdraw = deploy(OLD, "slow", () -> Routes.of(VENDOR).onGet(0x77, deferred::add));
        rig.receive(Mad.builder(VENDOR, Method.GET, 0x77).build());
        deploy(NEW, "slow", () -> Routes.of(VENDOR).onGet(0x77, exchange -> exchange.reply(text("new"))));

        upgrade.commit();
        withdraw.run();
        deferred.get(0).reply(text("old, later"));
        rig.time.runUntilIdle();

        assertThat(textOf(rig.driver.last().mad())).isEqualTo("old, later");
    }

    private Runnable deploy(long bundle, String name, MadAgent agent) {
        return rig.deploy(agent, Serves.NAME, name, Constants.SERVICE_BUNDLEID, bundle);
    }

    private List<String> askBoth() {
        String first = rig.ask();
        rig.receive(Mad.builder(VENDOR, Method.GET, SECOND).build());
        return List.of(first, textOf(rig.driver.last().mad()));
    }
}
