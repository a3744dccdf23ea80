package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.Lab.result;

import org.junit.jupiter.api.Test;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.Trait;

/** Two programs subscribe on one port. To the kernel, two instances in one JVM are two programs. */
@InGuest
class KernelIbSubscribersIT {
    @Test
    void aSecondSubscriberHearsReportsAndLeavesTheFirstOnesSubscriptionAlone(IbLab lab) {
        lab.join(FAT_TREE);
        Madrigal service = lab.open("verbs:");
        Subscriber first = new Subscriber(service).granted();
        Subscriber second = new Subscriber(lab.open("verbs:")).granted();

        lab.fabric.plug(FAR, 1, false);
        first.awaitLossOf(lab.fabric.portGuid(FAR));
        second.awaitLossOf(lab.fabric.portGuid(FAR));
        result(second.hold.release());

        assertThat(Subscriber.countAtSa(service)).isEqualTo(1);
        lab.fabric.plug("host-00015", 1, false);
        first.awaitLossOf(lab.fabric.portGuid("host-00015"));
    }

    @Test
    void withNoFurtherQueuePairASecondSubscriberCancelsNothingAndWaitsForTheFirstToEnd(IbLab lab) {
        lab.join(FAT_TREE, Trait.NO_VERBS);
        Madrigal service = lab.open("verbs:");
        Madrigal other = lab.open("verbs:");
        new Subscriber(service).granted();

        result(new Subscriber(other).hold.release());
        assertThat(Subscriber.countAtSa(service)).isEqualTo(1);

        var waiting = new Subscriber(other);
        service.close();
        waiting.granted();
        lab.fabric.plug(FAR, 1, false);
        waiting.awaitLossOf(lab.fabric.portGuid(FAR));
    }
}
