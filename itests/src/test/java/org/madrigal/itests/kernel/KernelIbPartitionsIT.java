package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.GUEST;
import static org.madrigal.itests.kernel.IbLab.local;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Lab.until;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.TicketAgent;
import org.madrigal.wire.pm.PortCounters;

/** Ports whose P_Key table is not just the default partition's full key. */
@InGuest
class KernelIbPartitionsIT {
    private static final int FULL = 0xFFFF;
    private static final int LIMITED = 0x7FFF;
    private static final int TENANT = 0x8001;

    @Test
    void theDefaultPartitionIsFoundAtAnotherIndex(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE);
        lab.fabric.setPKeys(GUEST, TENANT, 0, FULL);
        Madrigal madrigal = lab.open("verbs:");
        until("the table", () -> local(madrigal).pKeys().get(2) == FULL);
        var tools = new StockTools(lab, madrigal);

        lab.assertReaches(madrigal, FAR);
        assertThat(tools.ours("perfquery " + lab.lid(FAR) + " 1")).contains("SymbolErrorCounter");
        assertThat(tools.ours("saquery NR " + lab.lid(FAR))).contains(FAR);
        Subscriber subscriber = new Subscriber(madrigal).granted();
        lab.fabric.plug(FAR, 1, false);
        subscriber.awaitLossOf(lab.fabric.portGuid(FAR));
    }

    @Test
    void requestsAndAnOpenQueuePairFollowTheDefaultPartitionWhenItMoves(IbLab lab) {
        lab.join(FAT_TREE);
        Madrigal madrigal = lab.open("verbs:");
        madrigal.deploy(new TicketAgent(), Map.of(Serves.OWN_QUEUE_PAIR, true));
        int own = lab.fabric.askOnce(FAR, GUEST, 0);

        lab.fabric.setPKeys(GUEST, TENANT, FULL);
        until("the table", () -> local(madrigal).pKeys().get(1) == FULL);

        lab.assertReaches(madrigal, FAR);
        assertThat(lab.fabric.askOnce(FAR, GUEST, 0)).isEqualTo(own);
    }

    @Test
    void anAgentAnswersInThePartitionThatItWasAskedIn(IbLab lab) {
        lab.join(FAT_TREE);
        lab.fabric.setPKeys(GUEST, FULL, 0, TENANT);
        lab.fabric.setPKeys(FAR, 0, TENANT);
        lab.open("verbs:").deploy(new TicketAgent());

        assertThat(lab.fabric.askOnce(FAR, GUEST, 1)).isEqualTo(1);
    }

    @Test
    void limitedMembershipIsNamedAsTheCauseAndFullMembershipIsPreferred(IbLab lab) {
        lab.join(FAT_TREE);
        lab.fabric.setPKeys(GUEST, LIMITED);
        lab.fabric.setPKeys(FAR, LIMITED);
        Madrigal madrigal = lab.open("verbs:");
        until("the table", () -> local(madrigal).pKeys().get(0) == LIMITED);
        Request<PortCounters> read = Request.get(PortCounters.ofPort(1)).to(lab.lid(FAR));

        lab.assertReaches(madrigal, "host-00001");
        assertThatThrownBy(() -> result(
                        madrigal.port().send(read.within(Duration.ofMillis(100)).retries(0))))
                .hasMessageContaining("limited member");

        lab.fabric.setPKeys(GUEST, LIMITED, FULL);
        until("the table", () -> local(madrigal).pKeys().get(1) == FULL);
        lab.assertReaches(madrigal, FAR);
    }
}
