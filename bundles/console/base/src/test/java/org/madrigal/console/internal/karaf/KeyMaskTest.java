package org.madrigal.console.internal.karaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.console.internal.text.KeyOptions;
import org.madrigal.wire.smp.PortInfo;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class KeyMaskTest {
    private final KeyMask mask = new KeyMask(() -> List.of(PortInfo.TYPE));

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
                "mad:get 3 PortInfo 1 --key KEY",
                "any:command --vendor-key=KEY mkey=KEY",
                "mad:set 3 PortInfo 1 LMC=1 Mkey=KEY Lid=7",
                "set 3 PortInfo 1 'Mkey=KEY' M_Kye=KEY; echo",
                "saquery MCMR -q KEY|grep qkey",
                "config:property-set -p org.madrigal.monitor .mKey KEY",
                "config:property-set -p any.bundle .otherKey KEY",
                "config:property-set \".saKey\" \"KEY\""
            })
    void aKeyIsMaskedHoweverItIsGivenAndTheRestStays(String line) {
        for (String key : new String[] {"0x5ec2e7", "6210279", "ec2e7"}) {
            assertThat(mask.filter(line.replace("KEY", key))).hasToString(line.replace("KEY", "***"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mkey KEY",
                "Mkey:KEY",
                "LMC=1,Mkey=KEY",
                "LMC=1 --kye KEY",
                "GidPrefix=0xfe80000000000000 -K KEY"
            })
    void aMistakeInMadSetShowsNoKey(String rest) {
        String line = "mad:set 0x0002c903007b78b0 PortInfo 1 " + rest;

        assertThat(mask.filter(line.replace("KEY", "0x5ec2e7"))).hasToString(line.replace("KEY", "***"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-k KEY", "-vkKEY", "--vault KEY", "--vault-key=KEY", "--pin 'KEY'"})
    void aCommandsOwnKeyOptionIsMaskedInEverySpelling(String option) {
        CommandSpec spec = CommandSpec.create()
                .addOption(
                        OptionSpec.builder("-k", "--vault-key").type(long.class).build())
                .addOption(OptionSpec.builder("--pin")
                        .paramLabel("<key>")
                        .type(long.class)
                        .build());
        String line = "vault:try 3 " + option + " --value 7; other -k 5";

        assertThat(KeyOptions.maskOf("try", spec).apply(line.replace("KEY", "0x5ec2e7")))
                .isEqualTo(line.replace("KEY", "***"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibtracert --mlid 0xc001 1 2",
                "saquery -p --mtu 0x84 --pkey 0xffff",
                "config:property-set -p org.madrigal.port uri sim:fat-tree?k=4",
                "sim:fault --delay 200us --busy 10",
                "ibportstate 1 0 mkeylease 60"
            })
    void otherNumbersStay(String line) {
        assertThat(mask.filter(line)).hasToString(line);
    }
}
