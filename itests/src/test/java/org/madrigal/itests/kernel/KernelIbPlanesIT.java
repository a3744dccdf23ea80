package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.itests.kernel.IbLab.DEVICE;
import static org.madrigal.itests.kernel.IbLab.TWO_RAILS;
import static org.madrigal.itests.kernel.IbLab.ask;
import static org.madrigal.itests.kernel.IbLab.local;

import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.Trait;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeDescription;

/** A port of two planes, laid out as rdma-core expects XDR's: QP1 on one device, and a QP0 for each plane on another. */
@InGuest
class KernelIbPlanesIT {
    @Test
    void smpsLeaveByThePlaneThatTheirRouteNamesAndOtherMadsByTheGsiDevice(IbLab lab) {
        addDevices(lab);
        Madrigal madrigal = lab.open("verbs:");

        assertThat(local(madrigal).device()).isEqualTo(DEVICE);
        lab.assertReaches(madrigal, "other");
        assertThat(switchOn(madrigal, 1)).isEqualTo(NodeDescription.of("rail-1"));
        assertThat(switchOn(madrigal, 2)).isEqualTo(NodeDescription.of("rail-2"));
        assertThatThrownBy(() -> switchOn(madrigal, 3)).hasMessageContaining("must leave by");
    }

    @Test
    void discoveryWalksTheNamedPlane(IbLab lab) throws InterruptedException {
        addDevices(lab);

        assertThat(new StockTools(lab, lab.open("verbs:smi0/2")).ours("ibnetdiscover"))
                .contains("rail-2")
                .doesNotContain("rail-1");
    }

    @Test
    void discoverySaysWhichPlanesItDidNotReach(IbLab lab) {
        addDevices(lab);
        Madrigal madrigal = lab.open("verbs:smi0/2");

        Discovered found = Lab.result(madrigal.discovery()
                .start(madrigal.port(), DiscoveryOptions.DEFAULT.withTimeout(Lab.PATIENCE))
                .result());

        assertThat(found.problems())
                .singleElement()
                .asString()
                .contains("port 1 of the local adapter leads to a plane");
    }

    @Test
    void anSmiDeviceThatIsAddedLaterIsTakenUp(IbLab lab) {
        lab.fabric.open(TWO_RAILS);
        lab.fabric.addAdapter(DEVICE, "guest", Trait.NO_QP0);
        Madrigal madrigal = lab.open("verbs:");
        assertThatThrownBy(() -> switchOn(madrigal, 1)).hasMessageContaining("has no QP0");

        lab.fabric.addAdapter("smi0", "guest", Trait.PLANES, Trait.NO_VERBS);

        Lab.until("the port", () -> madrigal.platform().ports().get(0).opens() == 2);
        assertThat(switchOn(madrigal, 1)).isEqualTo(NodeDescription.of("rail-1"));
    }

    private static void addDevices(IbLab lab) {
        lab.fabric.open(TWO_RAILS);
        lab.fabric.addAdapter(DEVICE, "guest", Trait.NO_QP0);
        lab.fabric.addAdapter("smi0", "guest", Trait.PLANES, Trait.NO_VERBS);
    }

    private static NodeDescription switchOn(Madrigal madrigal, int plane) {
        return ask(madrigal, Request.get(NodeDescription.TYPE).to(DirectedRoute.of(plane)));
    }
}
