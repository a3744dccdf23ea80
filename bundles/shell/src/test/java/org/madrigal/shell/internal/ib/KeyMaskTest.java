package org.madrigal.shell.internal.ib;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyMaskTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "mkey 0x5ec2e7",
                "-y 0x5ec2e7",
                "-Dy0x5ec2e7",
                "--m_key=0x5ec2e7",
                "--m_k  '0x5ec2e7'",
                "--smkey 0x5ec2e7",
                "mKey 0x5ec2e7"
            })
    void aKeyIsMaskedHoweverItIsGiven(String option) {
        assertThat(new KeyMask().filter("smpquery " + option + " portinfo 3"))
                .doesNotContain("5ec2e7")
                .endsWith("*** portinfo 3");
    }
}
