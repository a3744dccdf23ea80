package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.sa.Holder;
import org.madrigal.itests.sa.Holding;
import org.madrigal.itests.support.Madrigal;

/** The SA client and saquery on OpenSM, beyond the table of {@link StockTextIT}. */
class OpenSmSaIT {
    private final Fabrics fabrics = Fabrics.shared();
    private final Madrigal madrigal = fabrics.madrigal;

    @Test
    void aQueryThatNothingMatchesPrintsNothing() {
        String line = "saquery MCMR --mtu 0x05";

        assertThat(madrigal.output(line)).isEmpty();
        assertThat(stock(line)).isEmpty();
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
            try (Madrigal other = Madrigal.inNewHome().start(fabrics.lab.portUri() + "?node=H-ec0d9a03007d7d0b")) {
                Holding.start(other);
                String routes = "saquery MFTR 19/0/0";
                Holding.eventually("the group's routes", () -> !stock(routes).isEmpty());
                assertThat(madrigal.output(routes)).isEqualTo(stock(routes));
            }
        }
        Holding.eventually("the releases", this::nothingIsHeld);
    }

    /**
     * Subscriptions aside. The preload library leaves a request's P_Key index to chance, and OpenSM ends a subscription
     * only from the very address that made it.
     */
    private boolean nothingIsHeld() {
        return stock("saquery -S").isEmpty()
                && stock("saquery MCMR --mgid " + Holder.GROUP).isEmpty();
    }

    private String stock(String line) {
        return fabrics.stock(fabrics.lab, line).successfulOutput();
    }
}
