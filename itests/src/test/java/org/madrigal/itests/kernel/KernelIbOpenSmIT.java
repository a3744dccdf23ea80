package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.IbLab.DEVICE;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.GUEST;
import static org.madrigal.itests.kernel.IbLab.local;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Lab.until;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.Trait;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Folders;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.Notice;
import org.madrigal.wire.smp.PortState;

/** Stock OpenSM in the guest, and Madrigal beside it on the same port. */
@InGuest
class KernelIbOpenSmIT {
    private static final int LINK_CHANGE = 128;

    @Test
    void openSmBringsTheFabricUpAndMadrigalWorksBesideItAndHearsItsReports(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE + "&sm=none");
        Madrigal madrigal = lab.open("verbs:" + DEVICE + "/1");
        var tools = new StockTools(lab, madrigal);
        assertThat(local(madrigal).state()).isEqualTo(PortState.INITIALIZE);
        assertThat(tools.ours("smpquery -D nodedesc 0,1")).contains("leaf-01-02");

        startOpenSm(lab);

        until("the active port", () -> local(madrigal).state() == PortState.ACTIVE);
        assertThat(local(madrigal).smLid()).isEqualTo(lab.lid(GUEST));
        assertThat(tools.agreeOn("sminfo")).contains("SMINFO_MASTER");
        assertThat(tools.agreeOn("saquery NR").lines().filter("NodeRecord dump:"::equals))
                .hasSize(36);
        tools.agreeOn("ibnetdiscover");
        lab.assertReaches(madrigal, FAR);

        Subscriber first = new Subscriber(madrigal).granted();
        Subscriber second = new Subscriber(lab.open("verbs:")).granted();
        Lid leaf = lab.lid("leaf-04-02");
        lab.fabric.plug(FAR, 1, false);
        for (Subscriber subscriber : List.of(first, second)) {
            subscriber.awaitLossOf(lab.fabric.portGuid(FAR));
            until(
                    "the switch's trap",
                    () -> subscriber.notices(LINK_CHANGE).stream()
                            .anyMatch(trap -> trap.get(Notice.ISSUER_LID).equals(leaf)));
        }
        result(second.hold.release());
        assertThat(Subscriber.countAtSa(madrigal)).isEqualTo(1);
    }

    @Test
    void openSmPutsATenantAtIndex0AndGivesAVirtualFunctionItsPaths(IbLab lab) throws Exception {
        lab.join(FAT_TREE + "&sm=none");
        lab.fabric.addAdapter("vhca1", "host-00005");
        lab.fabric.addAdapter("vhca2", "host-00006", Trait.REFUSES_SMPS, Trait.NEEDS_GRH);
        Path partitions = Files.writeString(
                Folders.scratch("partitions").resolve("partitions.conf"),
                "Default=0x7fff : ALL=full ;\ntenant=0x0001,indx0 : 0x%x=full ;\n"
                        .formatted(lab.fabric.portGuid("host-00005")));
        Madrigal tenant = lab.open("verbs:vhca1/1");
        Madrigal function = lab.open("verbs:vhca2/1");

        startOpenSm(lab, "--Pconfig", partitions.toString());

        for (Madrigal madrigal : List.of(tenant, function)) {
            until("the active port", () -> local(madrigal).state() == PortState.ACTIVE);
        }
        until("the tenant's table", () -> local(tenant).pKeys().get(0) == 0x8001);
        for (Madrigal madrigal : List.of(tenant, function)) {
            lab.assertReaches(madrigal, FAR);
            assertThat(new StockTools(lab, madrigal).ours("saquery NR " + lab.lid(FAR)))
                    .contains(FAR);
        }
    }

    private static void startOpenSm(IbLab lab, String... options) {
        var command = new ProcessBuilder("opensm", "--guid", "0x%x".formatted(lab.fabric.portGuid(GUEST)));
        command.command().addAll(List.of(options));
        var openSm = new OpenSm(command, "sweep_interval 0", "transaction_timeout 30000");
        lab.afterwards(openSm);
        openSm.awaitLog(OpenSm.SUBNET_UP);
    }
}
