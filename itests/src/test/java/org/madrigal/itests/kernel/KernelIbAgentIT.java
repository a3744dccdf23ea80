package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.GUEST;
import static org.madrigal.itests.kernel.Lab.until;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.agent.Serves;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.TicketAgent;
import org.osgi.framework.Constants;

/** An agent in the guest, and its client on another node of the fabric. */
@InGuest
class KernelIbAgentIT {
    private static final int VERSIONS = 10;
    private static final int REQUESTS_FOR_EACH = 50;

    @Test
    void anAgentIsSwappedUnderLoadAndNoRequestIsLostOrServedTwice(IbLab lab) {
        lab.join(FAT_TREE);
        Madrigal madrigal = lab.open("verbs:");
        Madrigal.Deployment serving = madrigal.deploy(new TicketAgent());
        lab.fabric.startAsking(FAR, GUEST);

        for (int version = 1; version <= VERSIONS; version++) {
            var agent = new TicketAgent();
            Madrigal.Deployment next = madrigal.deploy(agent, Map.of(Constants.SERVICE_RANKING, version));
            serving.close();
            serving = next;
            until("version " + version + " serving", () -> agent.served() >= REQUESTS_FOR_EACH);
        }

        List<Integer> tickets = lab.fabric.stopAsking();
        assertThat(tickets).hasSizeGreaterThanOrEqualTo(VERSIONS * REQUESTS_FOR_EACH);
        assertThat(tickets.stream().sorted().toList())
                .isEqualTo(IntStream.rangeClosed(1, tickets.size()).boxed().toList());
    }

    @Test
    void aClientIsRedirectedToTheAgentsOwnQueuePairByLid(IbLab lab) {
        lab.join(FAT_TREE);
        lab.open("verbs:").deploy(new TicketAgent(), Map.of(Serves.OWN_QUEUE_PAIR, true));

        assertThat(lab.fabric.askOnce(FAR, GUEST, 0)).isGreaterThan(1);
    }
}
