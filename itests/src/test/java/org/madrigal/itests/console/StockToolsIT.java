package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.sa.Holder;
import org.madrigal.itests.sa.Holding;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** The console against infiniband-diags, on one ibsim with a running OpenSM. LID 19 is a switch and LID 3 an adapter. */
class StockToolsIT {
    private static final String SWITCH = "S-0002c903007b78b0";
    private static final String SERVING_NODE = "H-e41d2d03005cf34c";

    private static Ibsim ibsim;
    private static Ibsim unmanaged;
    private static OpenSm openSm;
    private static Madrigal madrigal;
    private static String servingPort;

    @BeforeAll
    static void start() {
        ibsim = Ibsim.start(Folders.shared("topologies/lab-15.topo"));
        openSm = OpenSm.start(ibsim);
        unmanaged = Ibsim.startConfigured(Folders.shared("topologies/lab-15.topo"));
        servingPort = ibsim.portUri() + "?agents=on&node=" + SERVING_NODE;
        madrigal = Madrigal.inNewHome().start(ibsim.portUri(), servingPort, unmanaged.portUri());
        set(8, "PortCounters.SymbolErrorCounter=65000");
        set(5, "PortCounters.SymbolErrorCounter=1000");
        set(5, "PortCounters.LinkDownedCounter=200");
        set(5, "PortCounters.LocalLinkIntegrityErrors=9");
        set(5, "PortCounters.PortXmitWait=123456");
        set(5, "PortCountersExtended.PortXmitData=9000000000000");
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable started : Stream.of(madrigal, openSm, ibsim, unmanaged)
                .filter(Objects::nonNull)
                .toList()) {
            started.close();
        }
    }

    private static void set(int port, String counter) {
        assertThat(ibsim.console("PerformanceSet \"" + SWITCH + "\"[" + port + "] " + counter))
                .contains("has been set");
    }

    private static String stock(String line) {
        String[] words = line.split(" ");
        return ibsim.run(words[0], Arrays.copyOfRange(words, 1, words.length)).successfulOutput();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "smpquery nodeinfo 19",
                "smpquery NI 0x3",
                "smpquery nodeinfo 023",
                "smpquery -D nodeinfo 0",
                "smpquery nodeinfo 0,3,3 -Dt500",
                "smpquery -G nodeinfo 0x248a0703002e61dc",
                "smpquery -C ibsim0 --timeout=500 nodedesc 19",
                "smpquery nd 14",
                "smpquery portinfo 19",
                "smpquery portinfo 19 1",
                "smpquery portinfo 19 2",
                "smpquery -xK portinfo 3 1",
                "smpquery -D portinfo 0 23",
                "smpquery switchinfo 19",
                "smpquery -G si 0x0002c903007b78b0",
                "smpquery pkeys 3",
                "smpquery pkeys 19 3",
                "smpquery sl2vl 3",
                "smpquery sl2vl 19 3",
                "smpquery vlarb 19 3",
                "smpquery vlarb 19",
                "smpquery guidinfo 3",
                "smpquery mepi 19 25",
                "perfquery 19 5",
                "perfquery -x 19 5",
                "perfquery -G 0x2c903007b78b0 5",
                "perfquery -a 19 5,8",
                "perfquery -xa 19 4-9",
                "perfquery -l 19 4-9",
                "perfquery 19 5,8",
                "saquery",
                "saquery 19",
                "saquery NR 0x3",
                "saquery -N",
                "saquery -c",
                "saquery cpi",
                "saquery -s",
                "saquery -g",
                "saquery -m",
                "saquery -x 19/5",
                "saquery -D",
                "saquery PIR 19/3",
                "saquery -K PortInfoRecord 3/1",
                "saquery SWIR",
                "saquery SwitchInfoRecord 19",
                "saquery LR 19/3",
                "saquery LR 19 3/1",
                "saquery SL2VL 19/3/5",
                "saquery --smkey 1 PKTR 3/1/0",
                "saquery VLAR 19/3/1",
                "saquery LFTR 19/0",
                "saquery GIR 3/0",
                "saquery MCMR",
                "saquery MCMR --mlid 0xc000 --pkey 0xffff -M 0x84",
                "saquery MCMR --mtu 0x05",
                "saquery --src-to-dst 3:12",
                "saquery -p --slid 3 --dlid 19 -R 0x47",
                "saquery PR --slid 4 --dlid 13 -r 1 -n 1",
                "saquery --sgid-to-dgid fe80::e41d:2d03:5c:f34d-fe80::248a:703:2e:61dc"
            })
    void printsWhatTheStockToolPrints(String line) {
        assertThat(madrigal.output(line)).isEqualTo(stock(line));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "perfquery",
                "perfquery 19",
                "perfquery 3 1",
                "perfquery -a 3",
                "perfquery -a 19",
                "perfquery -xal 19"
            })
    void printsWhatTheStockToolPrintsButForItsOwnTraffic(String line) {
        String traffic = "(?m)(?<=Data:|Pkts:)\\.+\\d+$";

        assertThat(madrigal.output(line).replaceAll(traffic, ""))
                .isEqualTo(stock(line).replaceAll(traffic, ""));
    }

    @Test
    void aResetClearsWhatItsMaskSelectsAfterTheReading() {
        set(30, "PortCounters.SymbolErrorCounter=7");
        set(30, "PortCounters.LinkDownedCounter=8");
        set(30, "PortCounters.PortXmitWait=9");

        assertThat(madrigal.output("perfquery -r 19 30 0x1")).containsPattern("SymbolErrorCounter:\\.+7\n");
        assertThat(stock("perfquery 19 30"))
                .containsPattern("SymbolErrorCounter:\\.+0\n")
                .containsPattern("LinkDownedCounter:\\.+8\n");
        assertThat(madrigal.output("perfquery -R 19 30")).isEmpty();
        assertThat(stock("perfquery 19 30"))
                .containsPattern("LinkDownedCounter:\\.+0\n")
                .containsPattern("PortXmitWait:\\.+0\n");
    }

    @Test
    void aTableThatIbsimCutIsReportedAsCut() {
        assertThat(madrigal.exec("saquery").err()).contains("NodeRecords may be cut short");
        assertThat(madrigal.output("saquery --json")).contains("\"mayBeCut\" : true");
        assertThat(madrigal.exec("saquery SWIR").err()).isEmpty();
        assertThat(madrigal.output("saquery -L 'r-dmz-ufm137 HCA-2'", "saquery -U 0x248a0703002e61dc"))
                .isEqualTo("12\nr-dmz-ufm137 HCA-2\n");
    }

    @Test
    void theManagersRecordDiffersOnlyInItsCountOfActivity() {
        String count = "(?<=ActCount)\\.+\\d+";

        assertThat(madrigal.output("saquery SMIR").replaceAll(count, ""))
                .contains("SMState")
                .isEqualTo(stock("saquery SMIR").replaceAll(count, ""));
    }

    @Test
    void openSmGrantsOurHoldsReportsToThemAndLetsThemGoWhenTheirBundleOrInstanceStops() throws Exception {
        List<String> held = List.of(
                "saquery -I fe80::e41d:2d03:5c:f34d",
                "saquery -K --smkey 1 IIR fe80::e41d:2d03:5c:f34d",
                "saquery -S",
                "saquery -K --smkey 1 SR",
                "saquery MCMR --smkey 1 --mgid " + Holder.GROUP);
        try (Holding holding = Holding.start(madrigal)) {
            // The preload library gives the stock tool rubbish for the last 32 bytes of a MAD.
            String tail = "ServiceData64.2.*";
            assertThat(held)
                    .allSatisfy(line -> assertThat(madrigal.output(line).replaceAll(tail, ""))
                            .isNotEmpty()
                            .isEqualTo(stock(line).replaceAll(tail, "")));
            Holding.eventually("a report", () -> !holding.reports().isEmpty());
            assertThat(holding.reports()).containsExactly("66 " + Holder.GROUP);

            // With a second member the group gets routes. This one lets go as its whole instance stops.
            try (Madrigal other = Madrigal.inNewHome().start(ibsim.portUri() + "?node=H-ec0d9a03007d7d0b")) {
                Holding.start(other);
                String routes = "saquery MFTR 19/0/0";
                Holding.eventually("the group's routes", () -> !stock(routes).isEmpty());
                assertThat(madrigal.output(routes)).isEqualTo(stock(routes));
            }
        }
        Holding.eventually("the releases", StockToolsIT::nothingIsHeld);
    }

    /**
     * Subscriptions aside. The preload library leaves a request's P_Key index to chance, and OpenSM ends a subscription
     * only from the very address that made it.
     */
    private static boolean nothingIsHeld() {
        return stock("saquery -S").isEmpty()
                && stock("saquery MCMR --mgid " + Holder.GROUP).isEmpty();
    }

    @Test
    void jsonHasNumbersAndNoKeys() {
        assertThat(madrigal.output("perfquery -x 19 5 --json")).contains("\"PortXmitData\" : 9000000000000,");
        assertThat(madrigal.output("smpquery --json portinfo 3"))
                .contains("\"Lid\" : 3,")
                .doesNotContain("\"Mkey\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            smpquery nodeinfo 4000     | Get(NodeInfo) to LID 4000
            smpquery -D nodeinfo 0,2   | Get(NodeInfo) to route 0,2
            smpquery nodeinfo 0,1      | '0,1' is not a LID
            smpquery nodeinfo -1       | LID
            smpquery nodeinfo 1e3      | '1e3' is not a LID
            smpquery nodeinf 19        | 'nodeinf' is none of nodeinfo
            smpquery nodeinfo          | Missing required parameter
            smpquery -G nodeinfo 0x99  | knows no port with GUID 0x0000000000000099
            smpquery -c nodeinfo 19 0,3 | ibsim has no routes that are part LID
            smpquery -C mlx5_0 ni 19   | no port matches -C mlx5_0
            smpquery pkeys 19 200      | Lid 19 has no port 200
            perfquery 19 200           | status 0x001c
            perfquery -X 19 1          | -X is not supported
            ibping -c1 4               | Get(ping) to LID 4
            """)
    void anErrorIsOneLineThatNamesItsCause(String line, String cause) {
        assertThat(madrigal.exec(line).failureLine()).contains(cause).doesNotContain("Exception");
    }

    @Test
    void theStockIbpingGetsAnAnswerFromOurAgent() {
        assertThat(stock("ibping -c1 3")).startsWith("Pong from r-dmz-ufm128 HCA-1 (Lid 3): time ");
    }

    @Test
    void ourIbpingGetsAnAnswerFromTheStockServer() {
        // Beside a running OpenSM the stock server ends at once.
        ProcessBuilder builder = unmanaged.command("ibping", "-S");
        builder.environment().putAll(Map.of("SIM_HOST", "H-248a0703002e61db", "SIM_SET_ISSM", "1"));
        try (Child server = new Child(builder)) {
            server.awaitThat(
                    "serving", () -> unmanaged.run("ibping", "-fc1", "12").out().contains("1 received"));

            assertThat(madrigal.output("ibping -c1 12 -C " + unmanaged.portUri()))
                    .containsPattern("^Pong from \\S+ \\(Lid 12\\)")
                    .contains("1 received, 0% packet loss");
        }
    }

    @Test
    void aPortIsChosenByItsUri() {
        assertThat(madrigal.output("smpquery -C '" + servingPort + "' -D nodedesc 0"))
                .endsWith(".r-dmz-ufm128 HCA-1\n");
    }
}
