package org.madrigal.console.internal.karaf;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyMaskTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibportstate 1 0 mkey KEY mkeyprot 2",
                "smpquery -y KEY portinfo 3",
                "smpquery -y=KEY portinfo 3",
                "smpquery -DyKEY portinfo 0;echo done",
                "smpquery --m_key=KEY portinfo 3",
                "smpquery '--m_k'  'KEY' portinfo 3",
                "saquery --smkey KEY -m --qkey KEY",
                "saquery MCMR -q KEY|grep qkey",
                "config:property-set -p org.madrigal.monitor .mKey KEY",
                "config:property-set \".saKey\" \"KEY\""
            })
    void aKeyIsMaskedHoweverItIsGivenAndTheRestStays(String line) {
        for (String key : new String[] {"0x5ec2e7", "6210279", "ec2e7"}) {
            assertThat(new KeyMask().filter(line.replace("KEY", key))).hasToString(line.replace("KEY", "***"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibtracert --mlid 0xc001 1 2",
                "saquery -p --mtu 0x84 --pkey 0xffff",
                "sim:fault --delay 200us --busy 10",
                "ibportstate 1 0 mkeylease 60"
            })
    void otherNumbersStay(String line) {
        assertThat(new KeyMask().filter(line)).hasToString(line);
    }
}
