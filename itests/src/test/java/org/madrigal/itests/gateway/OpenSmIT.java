package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.peers.Attached.field;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** Stock OpenSM on copies of real fabrics that nothing has configured. */
class OpenSmIT {
    private static final Pattern FIRST_UPLINK = Pattern.compile("-> switch port \\{(\\w+)}.*\\n\\[(\\d+)] -> switch");

    private static String lab;
    private static String dgx;
    private static Madrigal madrigal;

    @BeforeAll
    static void start() {
        lab = "sim:" + Folders.shared("topologies/lab-15.topo") + "?sm=none";
        dgx = "sim:" + Folders.shared("topologies/dgx-ndr-622.topo") + "?sm=none";
        madrigal = Madrigal.inNewHome().start(lab, dgx);
    }

    @AfterAll
    static void stop() {
        if (madrigal != null) {
            madrigal.close();
        }
    }

    /** Sweeps are off, so only the switches' traps can tell OpenSM of a change. */
    @Test
    void aSmallFabricComesUpWithPartitionsAndQosAndFollowsItsOnlyTrunk() throws IOException {
        Attached attached = Attached.to(madrigal, "--port", lab);
        Path partitions = Files.writeString(
                madrigal.folder().resolve("partitions.conf"),
                "Default=0x7fff, ipoib : ALL=full;\nStorage=0x123 : ALL_CAS=full;\n");
        try (OpenSm openSm = attached.openSm(
                "sweep_interval 0",
                "partition_config_file " + partitions,
                "qos TRUE",
                "qos_sl2vl 3,2,1,0,0,0,0,0,0,0,0,0,0,0,0,0",
                "qos_vlarb_low 1:77")) {
            openSm.awaitLog(OpenSm.SUBNET_UP);
            String far = attached.on("r-dcs96 HCA-1").lid();
            assertThat(attached.output("smpquery pkeys " + far)).contains("0xffff 0x8123");
            assertThat(attached.output("smpquery sl2vl " + far)).contains("| 3| 2| 1| 0|");
            assertThat(attached.output("smpquery vlarb " + far)).contains("0x4D");
            assertThat(nodesInSa(attached)).isEqualTo(15);

            link(lab, "0x0002c903007b78b0 1 down");
            await().until(() -> nodesInSa(attached) == 11);
            // Not later: a switch that comes back repeats its trap, and OpenSM logs one from a LID that it has dropped.
            assertThat(openSm.log()).doesNotContain("ERR");

            link(lab, "0x0002c903007b78b0 1 up");
            await().until(() ->
                    Child.run(attached.command("perfquery", far, "1")).status() == 0);

            assertThat(nodesInSa(attached)).isEqualTo(15);
        }
    }

    @Test
    void aLargeFabricComesUpAndIsRoutedAroundALinkThatGoesDown() {
        Attached attached = Attached.to(madrigal, "--port", dgx);
        try (OpenSm openSm = attached.openSm("sweep_interval 0")) {
            openSm.awaitLog(OpenSm.SUBNET_UP);
            assertThat(nodesInSa(attached)).isEqualTo(622);
            String far = attached.on("a08-p1-dgx-04-c01 mlx5_5").lid();
            String trace = "ibtracert " + attached.lid() + " " + far;
            String before = attached.output(trace);
            Matcher uplink = FIRST_UPLINK.matcher(before);
            assertThat(uplink.find()).as(before).isTrue();

            link(dgx, uplink.group(1) + " " + uplink.group(2) + " down");
            openSm.awaitLog(OpenSm.SUBNET_UP, 2);

            assertThat(attached.output(trace)).isNotEqualTo(before).containsPattern("To ca .*dgx-04-c01 mlx5_5");
            assertThat(field("PortSelect", attached.output("perfquery " + far + " 1")))
                    .isEqualTo("1");
            assertThat(openSm.log()).contains("num:128").doesNotContain("ERR");
        }
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Child.PATIENCE);
    }

    private static void link(String fabric, String change) {
        madrigal.output("sim:link -C '" + fabric + "' " + change);
    }

    private static long nodesInSa(Attached attached) {
        return attached.output("saquery")
                .lines()
                .filter("NodeRecord dump:"::equals)
                .count();
    }
}
