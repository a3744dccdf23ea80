package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** What the table of {@link StockTextIT} cannot show: changes, errors and servers. LID 19 is a switch and LID 3 an adapter. */
class StockToolsIT {
    private final Fabrics fabrics = Fabrics.shared();
    private final Madrigal madrigal = fabrics.madrigal;
    private final Ibsim unmanaged = fabrics.unmanaged;

    private void set(int port, String... counters) {
        Fabrics.set(fabrics.lab, Fabrics.LAB_SWITCH, port, counters);
    }

    private String stock(String line) {
        return fabrics.stock(fabrics.lab, line).successfulOutput();
    }

    @Test
    void ibqueryerrorsNamesCausesAndClearsWhatItHasShown() {
        Fabrics.set(unmanaged, Fabrics.LAB_SWITCH, 31, "PortRcvErrors=2", "PortXmitDiscards=5");
        Fabrics.set(
                unmanaged,
                Fabrics.LAB_SWITCH,
                31,
                "PortRcvErrorDetails.PortLoopingErrors=2",
                "PortXmitDiscardDetails.PortInactiveDiscards=5");

        Outcome shown = madrigal.exec(fabrics.ours(unmanaged, "ibqueryerrors --details -k --skip-sl"));

        assertThat(shown.status()).isOne();
        assertThat(shown.out())
                .contains(
                        "port 31: [PortRcvErrors == 2] [PortLoopingErrors == 2] [PortXmitDiscards == 5] [PortInactiveDiscards == 5]\n");
        assertThat(fabrics.stock(unmanaged, "ibqueryerrors --skip-sl").successfulOutput())
                .contains("0 bad nodes");
        assertThat(fabrics.stock(unmanaged, "perfquery -E 19 31").successfulOutput())
                .containsPattern("PortLoopingErrors:\\.+0");
    }

    @ParameterizedTest
    @CsvSource({"disable, enable", "lid 77 smlid 78, lid 5 smlid 6", "mtu 2 vls 1, mtu 4 vls 4"})
    void ibportstateChangesAPortAsTheStockToolDoes(String change, String undo) {
        String port = "ibportstate 19 36 ";
        fabrics.stock(unmanaged, port + undo).successfulOutput();
        String said = fabrics.stock(unmanaged, port + change).successfulOutput();
        String changed = fabrics.stock(unmanaged, "smpquery portinfo 19 36").successfulOutput();
        fabrics.stock(unmanaged, port + undo).successfulOutput();
        assertThat(fabrics.stock(unmanaged, "smpquery portinfo 19 36").successfulOutput())
                .isNotEqualTo(changed);

        assertThat(madrigal.output(fabrics.ours(unmanaged, port + change))).isEqualTo(said);
        assertThat(fabrics.stock(unmanaged, "smpquery portinfo 19 36").successfulOutput())
                .isEqualTo(changed);
    }

    @Test
    void ibsimLoadsWhatWeSave() {
        madrigal.output(fabrics.ours(fabrics.generated, "ibnetdiscover saved.topo"));

        try (Ibsim copy = Ibsim.start(madrigal.folder().resolve("saved.topo"))) {
            assertThat(fabrics.stock(copy, "ibnetdiscover -l")
                            .successfulOutput()
                            .lines())
                    .containsExactlyInAnyOrderElementsOf(fabrics.stock(fabrics.generated, "ibnetdiscover -l")
                            .successfulOutput()
                            .lines()
                            .toList());
        }
    }

    @Test
    void aSilentNodeIsNamedAndTheRestIsPrinted() {
        unmanaged.console("Error \"H-248a0703002e61da\"[1] 100");
        try {
            Outcome outcome = madrigal.exec(fabrics.ours(unmanaged, "iblinkinfo -l -t 100"));

            assertThat(outcome.successfulOutput().lines())
                    .containsExactlyInAnyOrderElementsOf(fabrics.stock(unmanaged, "iblinkinfo -l -t 100")
                            .successfulOutput()
                            .lines()
                            .toList());
            assertThat(outcome.out()).contains("Port not available").doesNotContain("r-dmz-ufm137 HCA-1");
            assertThat(outcome.err()).hasLineCount(1).contains("Get(NodeInfo) to route 0,3,31", "M_Key");
        } finally {
            unmanaged.console("Error \"H-248a0703002e61da\"[1] 0");
        }
    }

    @Test
    void theStockIbsysstatGetsAnswersFromOurAgent() {
        assertThat(stock("ibsysstat 3")).isEqualTo("sysstat ping succeeded\n");
        assertThat(stock("ibsysstat 3 host")).isEqualTo("r-dmz-ufm128 HCA-1\n");
    }

    @Test
    void ourIbsysstatGetsAnswersFromTheStockServer() {
        ProcessBuilder builder = unmanaged.command("ibsysstat", "-S");
        builder.environment().putAll(Map.of("SIM_HOST", "H-0c42a103008b3bd0", "SIM_SET_ISSM", "1"));
        try (Child server = new Child(builder)) {
            server.awaitThat(
                    "serving", () -> unmanaged.run("ibsysstat", "1").out().contains("succeeded"));

            for (String line : List.of("ibsysstat 1", "ibsysstat 1 host")) {
                assertThat(madrigal.output(fabrics.ours(unmanaged, line)))
                        .isEqualTo(fabrics.stock(unmanaged, line).successfulOutput());
            }
        }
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
    void jsonHasNumbersAndNoKeys() {
        assertThat(madrigal.output("perfquery -x 19 10 --json")).contains("\"PortXmitData\" : 9000000000000,");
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
            perfquery -X 19 1          | Get(PortXmitDataSL) to LID 19
            perfquery -V               | -V is not supported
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
        assertThat(madrigal.output("smpquery -C '" + fabrics.servingPort + "' -D nodedesc 0"))
                .endsWith(".r-dmz-ufm128 HCA-1\n");
    }
}
