package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** The doctor's own tests have each check. KernelIbDoctorIT runs it on Linux's InfiniBand stack. */
class DoctorIT {
    private final Madrigal madrigal = Madrigal.inNewHome();

    @Test
    void itNeedsNoInstanceAndMakesNoHome() throws IOException {
        Outcome outcome = madrigal.run("doctor", "--port", "sim:fat-tree?k=4", "--json", "-t", "30000");

        JsonNode report = new ObjectMapper().readTree(outcome.successfulOutput());
        assertThat(report.findValuesAsText("verdict")).hasSize(7).containsOnly("ok");
        assertThat(report.path("version").asText()).matches("\\d+\\.\\d+\\.\\d+");
        assertThat(outcome.err()).isEmpty();
        assertThat(madrigal.home()).doesNotExist();
    }

    @Test
    void aPortThatCannotBeOpenedEndsWith1() {
        Outcome outcome = madrigal.run("doctor", "--port", "verbs:no_such_device");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.out()).containsAnyOf("this host has no RDMA device", "no_such_device", "no InfiniBand port");
    }
}
