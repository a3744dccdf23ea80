package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.madrigal.itests.peers.Attached.field;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;

/** Class 0x21 and the optional counters, beside the stock tools and OpenSM's congestion manager. */
class CongestionControlIT {
    private static final String FABRIC = "sim:fat-tree?k=4";
    private static final String UNMANAGED = "sim:fat-tree?k=4&sm=none";
    private static final String KEY = "0x5ec2e75ec2e7";
    private static final List<String> BUNDLES =
            List.of("org.madrigal.client.cc", "org.madrigal.agent.cc", "org.madrigal.console.cc");

    @AutoClose
    private static Madrigal madrigal;

    private static Attached stock;

    @BeforeAll
    static void start() throws IOException {
        madrigal = Madrigal.inNewHome().start(FABRIC, UNMANAGED);
        stock = Attached.to(madrigal, "--port", FABRIC);
        madrigal.output("bundle:install -s " + TestBundle.of(PatternAgent.class).toUri());
    }

    @Test
    void everyFieldIsWhereTheStockToolsReadIt() {
        String host = stock.on("host-00015").lid();
        String leaf = stock.on("leaf-04-02").lid();
        List<String> lines =
                new ArrayList<>(List.of("perfquery -T " + stock.on("host-00016").lid() + " 1"));
        Stream.of("CP", "CI", "CK", "CL", "CS", "CT", "TI").forEach(op -> lines.add("ibccquery " + op + " " + host));
        Stream.of("CL %s", "SS %s", "SP %s", "SP %s 3").forEach(op -> lines.add("ibccquery " + op.formatted(leaf)));
        Stream.of(("-X -S -c --oprcvcounters --flowctlcounters --vloppackets --vlopdata --vlxmitflowctlerrors"
                                + " --vlxmitcounters --swportvlcong --rcvcc --slrcvfecn --slrcvbecn --xmitcc --vlxmittimecc")
                        .split(" "))
                .forEach(flag -> lines.add("perfquery " + flag + " " + host + " 1"));

        String ours = madrigal.output(
                lines.stream().map(line -> line + " -K -C '" + FABRIC + "'").toArray(String[]::new));

        assertThat(ours).contains("with RS-FEC Active", "Remote_LID_CN_Entry", "DLID");
        assertThat(ours).isEqualTo(lines.stream().map(stock::output).collect(Collectors.joining()));
        String speeds = "perfquery -T " + host + " 1";
        assertThat(ours(speeds))
                .as("the stock tool's buffer ends in lane 8")
                .startsWith(stock.output(speeds).strip())
                .contains("FECUncorrectableBlockCtrLane11");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SS | leaf-01-01 | leaf-01-02 | 0x1F 0x1FFFFFFFF0 a5 0xF 8 3 2:77 9 | Marking_Rate
            SP | leaf-02-01 | leaf-02-02 | 3 1 1 7 8 99                        | Cong_Parm_Marking_Rate
            CS | host-00003 | host-00004 | 1 0x8005 150 2 3 4                  | CCTI_Timer
            CT | host-00005 | host-00006 | 2 0 0:5 1:600 3:16383               | CCT_Multiplier
            CK | host-00007 | host-00008 | 0x1122334455 0 600 0                | CC_KeyLeasePeriod
            """)
    void whatOneSetsTheOtherReads(String operation, String byStock, String byOurs, String values, String field) {
        String one = stock.on(byStock).lid();
        String other = stock.on(byOurs).lid();

        assertThat(stock.output("ibccconfig " + operation + " " + one + " " + values))
                .isEmpty();
        assertThat(ours("ibccconfig " + operation + " " + byOurs + " " + values))
                .isEmpty();

        assertThat(ours("ibccquery -K " + operation + " " + one).replace("Lid " + one, "Lid " + other))
                .containsPattern(field + ":\\.+[1-9]")
                .isEqualTo(stock.output("ibccquery " + operation + " " + other));
    }

    @Test
    void theKeyIsEnforcedOnTheStockToolsAndReachesNoCaptureOrLog() throws IOException {
        String lid = stock.on("host-00009").lid();
        ours("mad:capture cc.pcap");
        stock.output("ibccconfig CK " + lid + " " + KEY + " 1 0 0");

        assertThat(Child.run(stock.command("ibccquery", "-t", "100", "CI", lid)).status())
                .isNotZero();
        assertThat(field("CC_KeyViolations", stock.output("ibccquery -c " + KEY + " CK " + lid)))
                .isNotEqualTo("0");
        assertThat(ours("mad:set host-00009 CACongestionSetting SL2.CCTI_Min=7 --key " + KEY))
                .containsPattern("SL2.CCTI_Min:\\.+7");
        assertThat(ours("mad:get host-00009 CC CongestionKeyInfo --key " + KEY)).contains("<not displayed>");

        madrigal.output("mad:capture --stop cc.pcap");
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(madrigal.folder().resolve("cc.pcap"))))
                .contains("01210202")
                .doesNotContain(KEY.substring(2));
        assertThat(madrigal.log()).doesNotContain(KEY.substring(2));
    }

    @Test
    void theStockToolReadsAndClearsTrafficByServiceLevel() {
        String lid = stock.on("host-00010").lid();
        ours("sim:counter host-00010 1 PortXmitData 1000000000");

        assertThat(Long.parseLong(field("XmtDataSL0", stock.output("perfquery -X -r " + lid + " 1"))))
                .isBetween(1_000_000_000L, 1_000_010_000L);
        assertThat(Long.parseLong(field("XmtDataSL0", ours("perfquery -X " + lid + " 1"))))
                .isBetween(1L, 10_000L);
        assertThat(Long.parseLong(field("PortXmitData", stock.output("perfquery " + lid + " 1"))))
                .isGreaterThan(1_000_000_000L);
    }

    @Test
    void openSmsCongestionManagerSetsEverySwitchAndAdapter() {
        Attached attached = Attached.to(madrigal, "--port", UNMANAGED);
        String table = IntStream.range(0, 100).mapToObj(index -> "1:" + index).collect(Collectors.joining(","));
        try (OpenSm openSm = attached.openSm(
                "congestion_control TRUE",
                "cc_sw_cong_setting_control_map 0x1F",
                "cc_sw_cong_setting_victim_mask 0x1e",
                "cc_sw_cong_setting_threshold 0xd",
                "cc_sw_cong_setting_marking_rate 10",
                "cc_ca_cong_setting_control_map 0x2",
                "cc_ca_cong_setting_ccti_timer 1 150",
                "cc_cct " + table)) {
            openSm.awaitLog(OpenSm.SUBNET_UP);
            String on = " -C '" + UNMANAGED + "'";

            String leaf = madrigal.output("ibccquery SS leaf-03-01" + on);
            assertThat(List.of(field("Threshold", leaf), field("Marking_Rate", leaf), field("Victim_Mask", leaf)))
                    .containsExactly("0x0d", "10", "0".repeat(62) + "1e");
            assertThat(field("SL1.CCTI_Timer", madrigal.output("mad:get host-00012 CACongestionSetting" + on)))
                    .isEqualTo("150");
            assertThat(madrigal.output("ibccquery CT host-00012" + on))
                    .containsPattern("Entry:\\.+99\nCCT_Shift:\\.+1\nCCT_Multiplier:\\.+99\n\n$");
            assertThat(openSm.log()).doesNotContain("ERR");
        }
    }

    @Test
    void itsBundlesCanBeRemovedAndDeployedAgain() throws IOException {
        madrigal.output("bundle:uninstall " + String.join(" ", BUNDLES), "bundle:refresh");
        assertThat(madrigal.exec("ibccquery CI 2").failureLine()).contains("ibccquery");
        assertThat(madrigal.exec("mad:get 2 CongestionInfo").failureLine()).contains("no bundle publishes");

        String version = System.getProperty("madrigal.version");
        Path system = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/system/org/madrigal");
        for (String name : BUNDLES) {
            madrigal.deploy(system.resolve("%1$s/%2$s/%1$s-%2$s.jar".formatted(name, version)), name + ".jar");
        }

        await().atMost(Child.PATIENCE)
                .until(() -> madrigal.exec("ibccquery CI 2 -C '" + FABRIC + "'")
                        .out()
                        .contains("ControlTableCap"));
        assertThat(madrigal.output("mad:ports --json"))
                .contains("\"opens\" : 1,")
                .doesNotContain("\"opens\" : 2,");
    }

    private static String ours(String line) {
        return madrigal.output(line + " -C '" + FABRIC + "'");
    }
}
