package org.madrigal.itests.sim;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** On the demo fabric, where host-00002 has LID 2 and leaf-01-01 has LID 4. */
class FaultsIT {
    private final Madrigal madrigal = Madrigal.shared();

    @AfterEach
    void repair() {
        madrigal.output("sim:fault --clear", "sim:link host-00002 1 repair", "sim:counter leaf-01-01 2 VL15Dropped 0");
    }

    @Test
    void aSilentNodeTimesOutAndItsDropsAreCounted() {
        Outcome silent = madrigal.exec("sim:fault --loss 100 --node host-00002", "smpquery -t 50 nodedesc 2");

        assertThat(silent.err()).contains("no answer");
        assertThat(madrigal.output("mad:stats")).contains("injected-loss");
        assertThat(madrigal.output("sim:fault --clear", "smpquery nodedesc 2")).contains("..host-00002");
    }

    @Test
    void theSmaShowsWhatWasDoneToALink() {
        assertThat(madrigal.output("sim:link leaf-01-01 2 down", "smpquery portinfo 4 2"))
                .containsPattern("\\nLinkState:\\.+Down");
        assertThat(madrigal.output("sim:link leaf-01-01 2 up --width 1x", "smpquery portinfo 4 2"))
                .containsPattern("\\nLinkState:\\.+Active")
                .containsPattern("LinkWidthActive:\\.+1X");
    }

    @Test
    void thePmaShowsACounterThatWasSetOnANodeNamedByItsGuid() {
        assertThat(madrigal.output("sim:counter 0x0200000000000040 2 VL15Dropped 70000", "perfquery 4 2"))
                .containsPattern("VL15Dropped:\\.+65535");
    }
}
