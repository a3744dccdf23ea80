package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.local;
import static org.madrigal.itests.kernel.IbLab.patient;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Lab.until;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.PortEvent;
import org.madrigal.embedded.Madrigal;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.Query;

/** The embedded fabric's SA, whose tables go from our RMPP into the kernel's. */
@InGuest
class KernelIbSaIT {
    /** 1,024 hosts and 320 switches of 16 ports. */
    private static final String LARGE = "sim:fat-tree?k=16";

    private static final int LINK_ENDS = 1024 + 320 * 16;

    @Test
    void tablesOfThousandsOfRecordsComeWhole(IbLab lab) throws InterruptedException {
        lab.join(LARGE);
        Madrigal madrigal = lab.open("verbs:");

        var nodes = result(madrigal.sa().table(patient(madrigal), Query.of(NodeRecord.TYPE)));

        assertThat(nodes.records().stream()
                        .map(node -> node.get(NodeRecord.LID).value())
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.rangeClosed(1, 1024 + 320).boxed().toList());
        assertThat(new StockTools(lab, madrigal).agreeOn("saquery LR").lines().filter("LinkRecord dump:"::equals))
                .hasSize(LINK_ENDS);
    }

    @Test
    void aTableComesWholeThoughSegmentsAndAcknowledgementsAreLost(IbLab lab) {
        lab.join(LARGE);
        Madrigal madrigal = lab.open("verbs:");
        List<LinkRecord> whole = links(madrigal);

        lab.fabric.loseAllButRequests(3);

        assertThat(links(madrigal)).hasSize(LINK_ENDS).isEqualTo(whole);
        assertThat(new StockTools(lab, madrigal).stock("saquery LR").lines().filter("LinkRecord dump:"::equals))
                .hasSize(LINK_ENDS);
        assertThat(lab.fabric.drops()).containsKey("injected-loss");
    }

    @Test
    void queriesAndSubscriptionsFollowAFailover(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE);
        Madrigal madrigal = lab.open("verbs:");
        List<PortEvent> events = IbLab.events(madrigal);
        Subscriber subscriber = new Subscriber(madrigal).granted();
        Lid standby = lab.lid("host-00009");

        lab.fabric.failOver("host-00009");

        until("the events", () -> events.containsAll(List.of(PortEvent.SM_CHANGED, PortEvent.CLIENT_REREGISTER)));
        assertThat(local(madrigal).smLid()).isEqualTo(standby);
        assertThat(new StockTools(lab, madrigal).agreeOn("sminfo")).contains("sm lid " + standby + " ");
        until("the renewal", () -> Subscriber.countAtSa(madrigal) == 1);
        lab.fabric.plug(FAR, 1, false);
        subscriber.awaitLossOf(lab.fabric.portGuid(FAR));
    }

    private static List<LinkRecord> links(Madrigal madrigal) {
        return result(madrigal.sa().table(patient(madrigal), Query.of(LinkRecord.TYPE)))
                .records();
    }
}
