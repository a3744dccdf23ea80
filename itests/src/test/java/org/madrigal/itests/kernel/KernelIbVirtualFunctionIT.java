package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.ask;
import static org.madrigal.itests.kernel.IbLab.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.Trait;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;

/** Adapters that behave as Linux's mlx5 driver makes a virtual function behave. */
@InGuest
class KernelIbVirtualFunctionIT {
    @Test
    void refusedSmpsAreExplainedAndCountersAndTheSaStillWork(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE, Trait.REFUSES_SMPS);
        Madrigal madrigal = lab.open("verbs:");

        assertSmpsAreRefused(lab, madrigal);
        lab.assertReaches(madrigal, FAR);
        assertThat(new StockTools(lab, madrigal).agreeOn("saquery NR " + lab.lid(FAR)))
                .contains(FAR);
    }

    @Test
    void aPortThatNeedsAGrhGetsOneTowardTheSaAndEveryOtherNode(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE, Trait.REFUSES_SMPS, Trait.NEEDS_GRH);
        Madrigal madrigal = lab.open("verbs:");
        var tools = new StockTools(lab, madrigal);

        assertThat(tools.ours("saquery NR").lines().filter("NodeRecord dump:"::equals))
                .hasSize(36);
        lab.assertReaches(madrigal, FAR);
        lab.assertReaches(madrigal, "leaf-02-01");
        assertThat(tools.ours("perfquery " + lab.lid(FAR) + " 1")).contains("SymbolErrorCounter");
        assertSmpsAreRefused(lab, madrigal);
        Subscriber subscriber = new Subscriber(madrigal).granted();
        lab.fabric.plug(FAR, 1, false);
        subscriber.awaitLossOf(lab.fabric.portGuid(FAR));
    }

    @Test
    void aPortThatOpenedWithoutVerbsLearnsLaterThatItNeedsAGrh(IbLab lab) throws IOException {
        lab.join(FAT_TREE, Trait.REFUSES_SMPS, Trait.NEEDS_GRH);
        Path node = IbLab.deviceFile("infiniband_verbs", "uverbs");
        Path aside = Files.move(node, Path.of("/dev/aside"));
        Madrigal madrigal = lab.open("verbs:");

        assertThatThrownBy(() -> lab.assertReaches(madrigal, FAR)).hasMessageContaining("may need a GRH");
        Files.move(aside, node);
        assertThatThrownBy(() -> lab.assertReaches(madrigal, FAR)).hasMessageContaining("which later sends get");
        lab.assertReaches(madrigal, FAR);
    }

    @Test
    void aPortThatTakesSmpsIsChosenBeforeAVirtualFunction(IbLab lab) {
        lab.join(FAT_TREE, Trait.REFUSES_SMPS);
        lab.fabric.addAdapter("vhca1", "host-00005");

        assertThat(local(lab.open("verbs:")).device()).isEqualTo("vhca1");
    }

    /** The kernel refuses one for the local port in another way than one for the link. */
    private static void assertSmpsAreRefused(IbLab lab, Madrigal madrigal) {
        Request<NodeInfo> get = Request.get(NodeInfo.TYPE);
        assertThat(List.of(get, get.to(DirectedRoute.of(1)), get.to(lab.lid(FAR)), get))
                .allSatisfy(smp -> assertThatThrownBy(() -> ask(madrigal, smp))
                        .hasMessageContaining("SMPs are not allowed on vhca0/1"));
    }
}
