package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.madrigal.itests.peers.Attached.field;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.CProgram;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.sa.Holder;
import org.madrigal.itests.sa.Holding;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;

/** Our SA client on host-00001 against OpenSM's SA, with a master and a standby on other hosts. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RealSaIT {
    private static final String BROADCAST_GROUP = "ff12401bffff000000000000ffffffff";

    private static Madrigal madrigal;
    private static Attached attached;
    private static OpenSm master;

    @BeforeAll
    static void start() {
        madrigal = Madrigal.inNewHome();
        attached = Attached.to(madrigal);
        madrigal.start("sim:fat-tree?k=8&sm=none");
        master = attached.on("host-00100").openSm("sm_priority 9", "sweep_interval 0");
        master.awaitLog(OpenSm.SUBNET_UP);
    }

    @AfterAll
    static void stop() {
        if (master != null) {
            master.close();
        }
        madrigal.close();
    }

    @ParameterizedTest
    @Order(1)
    @CsvSource({"NR, 208", "LR, 768", "PIR, 848", "SWIR, 80", "LFTR, 320", "PR --slid 2, 208", "MCMR, 1"})
    void ourTablesAreTheStockTools(String table, int count) {
        String stock = attached.output("saquery " + table);

        assertThat(records(stock)).isEqualTo(count);
        assertThat(madrigal.output("saquery -t " + Attached.TIMEOUT_MILLIS + " " + table))
                .isEqualTo(stock);
    }

    @Test
    @Order(2)
    void openSmSetsMulticastTablesAndAliasGuids() throws IOException {
        String saSet = CProgram.compile("sa-set.c");
        for (String host : List.of("host-00002", "host-00003")) {
            String guid = field("Port GUID", attached.on(host).ibstat()).substring(2);
            String fullMember = BROADCAST_GROUP + "fe80000000000000" + guid + "00".repeat(16) + "01";
            Child.run(attached.on(host).command(saSet, "38", "10003", fullMember))
                    .successfulOutput();
        }
        Attached host = attached.on("host-00002");
        String secondGuid = "%04x".formatted(Integer.parseInt(host.lid())) + "00".repeat(14) + "0002c90000001234";
        Child.run(host.command(saSet, "30", "23", secondGuid)).successfulOutput();

        await().atMost(Child.PATIENCE).untilAsserted(() -> {
            assertThat(attached.output("ibroute -M -D 0,1")).containsPattern("0xc000 +x x *\n");
            assertThat(Child.run(host.command("smpdump", "-D", "0", "0x14")).out())
                    .contains("0002 c900 0000 1234");
        });
        assertThat(master.log()).doesNotContain("ERR");
    }

    @Test
    @Order(3)
    void weJoinAndHearReportsAndStillDoOnceTheMasterIsKilled() throws IOException {
        Attached standbyHost = attached.on("host-00050");
        try (OpenSm standby = standbyHost.openSm(
                        "sm_priority 1", "sweep_interval 0", "sminfo_polling_timeout 1000", "polling_retry_number 5");
                Holding holding = Holding.start(madrigal)) {
            standby.awaitLog("Entering STANDBY state");
            await().atMost(Child.PATIENCE).until(() -> records(attached.output("saquery SMIR")) == 2);
            assertThat(held()).isEqualTo(4);
            assertThatALostHostIsReported(holding, "host-00007");

            master.close();

            standby.awaitLog(OpenSm.SUBNET_UP);
            assertThat(field("SM lid", attached.ibstat())).isEqualTo(standbyHost.lid());
            await().atMost(Child.PATIENCE).until(() -> held() == 4);
            assertThatALostHostIsReported(holding, "host-00008");
        }
    }

    /** What the stock tool sees of the holder's two subscriptions, its service and its membership. */
    private static long held() {
        return Stream.of("IIR", "SR", "MCMR --smkey 1 --mgid " + Holder.GROUP)
                .mapToLong(table -> records(attached.output("saquery " + table)))
                .sum();
    }

    private static long records(String table) {
        return table.lines().filter(line -> line.matches("\\w.* dump:")).count();
    }

    private static void assertThatALostHostIsReported(Holding holding, String host) {
        Guid port = Guid.parse(field("Port GUID", attached.on(host).ibstat()));

        madrigal.output("sim:link " + host + " 1 down");

        await().atMost(Child.PATIENCE)
                .untilAsserted(
                        () -> assertThat(holding.reports()).contains("65 " + Gid.of(Gid.LINK_LOCAL_PREFIX, port)));
    }
}
