package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.itests.kernel.IbLab.DEVICE;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.GUEST;
import static org.madrigal.itests.kernel.IbLab.ask;
import static org.madrigal.itests.kernel.IbLab.local;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Lab.until;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Request;
import org.madrigal.api.status.PortReport;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.TicketAgent;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortState;

/** What happens to a port while it is open. */
@InGuest
class KernelIbPortIT {
    private static final long M_KEY = 0x5EC2E7;

    @Test
    void aLinkThatGoesDownAndUpKeepsItsPortOpen(IbLab lab) {
        lab.join(FAT_TREE);
        lab.fabric.addAdapter("vhca1", "host-00005");
        Madrigal madrigal = lab.open("verbs:");
        List<PortEvent> events = IbLab.events(madrigal);

        lab.fabric.plug(GUEST, 1, false);
        until("the link going down", () -> events.contains(PortEvent.STATE_CHANGED));
        assertThat(local(madrigal).state()).isEqualTo(PortState.DOWN);
        lab.fabric.plug(GUEST, 1, true);
        until("the link coming up", () -> local(madrigal).state() == PortState.ACTIVE);

        lab.assertReaches(madrigal, FAR);
        assertThat(local(madrigal).device()).isEqualTo(DEVICE);
        assertThat(report(madrigal).opens()).isEqualTo(1);
    }

    @Test
    void aNewLidIsNoticedAndServedAt(IbLab lab) {
        lab.join(FAT_TREE);
        Madrigal madrigal = lab.open("verbs:");
        madrigal.deploy(new TicketAgent());
        List<PortEvent> events = IbLab.events(madrigal);

        lab.fabric.setLid(GUEST, 500);

        until("the event", () -> events.contains(PortEvent.LID_CHANGED));
        assertThat(local(madrigal).lid()).isEqualTo(Lid.of(500));
        lab.assertReaches(madrigal, FAR);
        assertThat(lab.fabric.askOnce(FAR, GUEST, 0)).isEqualTo(1);
    }

    @Test
    void aProtectedNodeAnswersOnlySmpsWithItsMKey(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE);
        Madrigal madrigal = lab.open("verbs:");
        lab.fabric.setMKey(FAR, M_KEY, 2);
        Request<NodeInfo> keyless = Request.get(NodeInfo.TYPE).to(lab.lid(FAR));

        assertThatThrownBy(() -> result(madrigal.port()
                        .send(keyless.within(Duration.ofMillis(100)).retries(0))))
                .hasMessageContaining("no answer");
        assertThat(new StockTools(lab, madrigal).agreeOn("smpquery -y " + M_KEY + " nodedesc " + lab.lid(FAR)))
                .contains(FAR);
        assertThat(lab.fabric.drops()).containsKey("m-key-violation");
        lab.assertReaches(madrigal, FAR);
    }

    @Test
    void theLocalPortsOwnMKeyIsNamedWhenItIsMissing(IbLab lab) {
        lab.join(FAT_TREE);
        lab.fabric.setMKey(GUEST, M_KEY, 2);
        Madrigal madrigal = lab.open("verbs:");

        assertThat(lab.fabric.drops()).as("opening sends nothing").isEmpty();
        assertThatThrownBy(() -> ask(madrigal, Request.get(NodeInfo.TYPE))).hasMessageContaining("M_Key");
        assertThat(ask(madrigal, Request.get(NodeInfo.TYPE).key(M_KEY)).get(NodeInfo.PORT_GUID))
                .isEqualTo(Guid.of(lab.fabric.portGuid(GUEST)));
    }

    @Test
    void removingTheDeviceFailsWhatIsPendingAndAllWorksAgainOnceItIsBack(IbLab lab) {
        lab.join(FAT_TREE);
        Madrigal madrigal = lab.open("verbs:" + DEVICE + "/1");
        madrigal.deploy(new TicketAgent());
        Subscriber subscriber = new Subscriber(madrigal).granted();
        var pending = madrigal.port().send(TicketAgent.request().to(Lid.of(999)));
        until("the request on the fabric", () -> lab.fabric.drops().containsKey("no-route"));

        lab.fabric.removeAdapter(DEVICE);

        assertThatThrownBy(() -> result(pending))
                .isInstanceOfSatisfying(
                        MadException.class, e -> assertThat(e.reason()).isEqualTo(MadException.Reason.PORT_DOWN))
                .hasMessageContaining(DEVICE + " was removed");
        awaitProblem(madrigal, "there is no port");
        lab.fabric.failOver("host-00009");
        lab.fabric.addAdapter(DEVICE, GUEST);
        until("the port", () -> report(madrigal).state() == PortReport.State.OPEN);
        lab.assertReaches(madrigal, FAR);
        assertThat(lab.fabric.askOnce(FAR, GUEST, 0)).isEqualTo(1);
        until("the renewal", () -> Subscriber.countAtSa(madrigal) == 1);
        lab.fabric.plug(FAR, 1, false);
        subscriber.awaitLossOf(lab.fabric.portGuid(FAR));
    }

    @Test
    void theChosenPortStaysChosenThoughItIsAwayAndComesBackDownUnderAnotherName(IbLab lab) {
        lab.join(FAT_TREE);
        lab.fabric.addAdapter("vhca1", "host-00005");
        Madrigal madrigal = lab.open("verbs:");
        long chosen = local(madrigal).gid().interfaceId();

        lab.fabric.removeAdapter(DEVICE);
        awaitProblem(madrigal, "stays on the port that it chose");
        lab.fabric.plug(GUEST, 1, false);
        lab.fabric.addAdapter("vhca2", GUEST);

        until("the port", () -> report(madrigal).state() == PortReport.State.OPEN);
        assertThat(local(madrigal).gid().interfaceId()).isEqualTo(chosen);
    }

    private static void awaitProblem(Madrigal madrigal, String text) {
        until(text, () -> report(madrigal).problem().orElse("").contains(text));
    }

    private static PortReport report(Madrigal madrigal) {
        return madrigal.platform().ports().get(0);
    }
}
