package org.madrigal.agent.sma.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.internal.hardware.SmCapability;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.Notice;
import org.madrigal.wire.smp.PortInfo;

class TrapsTest extends SmaTestBase {
    final List<Exchange> traps = new ArrayList<>();
    final Guid host = fabric.control().find("host-00016");

    TrapsTest() {
        super("");
        fabric.deploy((MadAgent) () -> Routes.of(MadClass.SMP).on(Method.TRAP, traps::add));
    }

    @Test
    void aSwitchReportsALinkChangeToTheSmLid() {
        pull();

        Lid leaf = fabric.lid("leaf-04-02");
        assertThat(traps).singleElement().satisfies(trap -> {
            assertThat(trap.port()).isEqualTo(fabric.port());
            assertThat(trap.received().source().lid()).isEqualTo(leaf);
            // Generic and urgent, from a switch, number 128, the issuer, no count, and the switch again.
            assertThat(trap.request().data().toHex()).startsWith("810000020080%04x0000%<04x".formatted(leaf.value()));
        });
    }

    @Test
    void aPortReportsThatASubnetManagerRunsOnIt() {
        Lid lid = fabric.lid("host-00016");

        fabric.port("host-00016").hardware(SmCapability.class).orElseThrow().setIsSm(true);
        fabric.settle();

        long capabilities = get(lid, PortInfo.TYPE, 1).get(PortInfo.CAPABILITY_MASK);
        assertThat(capabilities & PortInfo.IS_SM).isNotZero();
        // Generic and informational, from an adapter, number 144, the issuer, no count, then the LID and its mask.
        assertThat(traps.get(0).request().data().toHex())
                .startsWith("840000010090%04x00000000%<04x0000%08x".formatted(lid.value(), capabilities));
    }

    @Test
    void aTrapIsRepeatedAtTheSubnetTimeoutUntilItIsRepressed() {
        pull();
        fabric.advance(Duration.ofSeconds(3));
        assertThat(traps).hasSize(3);

        repress(0);
        assertThat(traps).hasSize(3);
        assertThat(fabric.drops()).isEmpty();
    }

    @Test
    void aRepressThatComesAfterTheNextRepeatStillCounts() {
        pull();
        fabric.advance(Duration.ofSeconds(2));
        Exchange first = traps.get(0);

        first.reply(first.request().response().build());
        fabric.advance(Duration.ofMinutes(5));

        assertThat(traps).hasSize(2);
    }

    @Test
    void aTrapThatNobodyRepressesIsGivenUp() {
        pull();
        fabric.advance(Duration.ofMinutes(5));

        assertThat(traps).hasSize(Traps.TRIES);
    }

    @Test
    void changesDuringATrapMakeOneMoreTrap() {
        for (int flap = 0; flap < 50; flap++) {
            pull();
            fabric.control().plug(host, 1, true);
        }
        assertThat(traps).hasSize(1);

        traps.get(0).reply(traps.get(0).request().response().build());
        fabric.settle();
        repress(0);
        assertThat(traps).hasSize(2);
    }

    @Test
    void aTrapToTheNodesOwnPortIsRepressedThereAndNothingIsDispatched() {
        change(LEAF, 0, port -> port.set(PortInfo.SM_LID, fabric.lid("leaf-01-01")));
        fabric.control().plug(fabric.control().find("host-00002"), 1, false);
        fabric.settle();

        repress(0);

        assertThat(traps).singleElement().extracting(Exchange::port).isEqualTo(fabric.port("leaf-01-01"));
        assertThat(fabric.drops()).isEmpty();
    }

    @Test
    void aWrongKeyIsReportedWithItsRouteAndOnlyTheRightKeyRepressesThat() {
        change(HOST, 1, port -> port.set(PortInfo.M_KEY, 7).set(PortInfo.M_KEY_PROTECT_BITS, 2));
        fabric.port()
                .send(Request.get(PortInfo.TYPE).modifier(1).key(8).to(HOST).retries(0));
        fabric.settle();

        Notice notice = traps.get(0).argument(Notice.TYPE);
        Notice.BadMKey details = notice.details(Notice.BadMKey.TYPE);
        assertThat(notice.isTrap(256)).isTrue();
        assertThat(notice.get(Notice.ISSUER_LID)).isEqualTo(fabric.lid("host-00002"));
        assertThat(details.get(Notice.BadMKey.M_KEY)).isEqualTo(8);
        assertThat(details.get(Notice.BadMKey.ATTRIBUTE_ID)).isEqualTo(0x15);
        assertThat(details.get(Notice.BadMKey.DR_RETURN_PATH).toHex()).startsWith("00010100");

        traps.get(0)
                .reply(traps.get(0).request().response().set(Header.M_KEY, 8).build());
        fabric.settle();
        assertThat(traps).hasSize(2);
        repress(7);
        assertThat(traps).hasSize(2);
    }

    @Test
    void aSwitchThatKnowsNoSubnetManagerSendsNothing() {
        change(fabric.lid("leaf-04-02"), 0, port -> port.set(PortInfo.SM_LID, Lid.UNASSIGNED));
        pull();

        assertThat(traps).isEmpty();
    }

    private void pull() {
        fabric.control().plug(host, 1, false);
        fabric.settle();
    }

    /** Represses the latest trap, and waits long enough for any repeat. */
    private void repress(long key) {
        Exchange trap = traps.get(traps.size() - 1);
        trap.reply(trap.request().response().set(Header.M_KEY, key).build());
        fabric.advance(Duration.ofMinutes(5));
    }
}
