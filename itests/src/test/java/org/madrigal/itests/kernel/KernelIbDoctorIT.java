package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.madrigal.itests.kernel.vhca.Trait;
import org.madrigal.itests.support.Outcome;

/** The distribution's {@code madrigal doctor} on the kernel's own sysfs and devices. */
@InGuest
class KernelIbDoctorIT {
    private static final String DOCTOR =
            "env MADRIGAL_HOME=/tmp/no-home /distribution/bin/madrigal doctor" + IbLab.TIMEOUT;

    @Test
    void aHostOnASoundFabricPassesEveryCheck(IbLab lab) {
        lab.join(IbLab.FAT_TREE);
        lab.fabric.setPKeys(IbLab.GUEST, 0x8001, 0xFFFF);

        assertThat(lab.run(DOCTOR).lines().filter(line -> line.startsWith("ok ")))
                .hasSize(11)
                .anyMatch(line -> line.contains("vhca0/1 is InfiniBand, active"))
                .anyMatch(line -> line.contains("at index 1"));
    }

    @Test
    void aVirtualFunctionWithLimitedMembershipIsToldBothCures(IbLab lab) {
        lab.join(IbLab.FAT_TREE, Trait.REFUSES_SMPS);
        lab.fabric.setPKeys(IbLab.GUEST, 0x7FFF);

        Outcome outcome = lab.start(DOCTOR.replace(IbLab.TIMEOUT, " -t 5000")).finish();

        assertThat(outcome.status()).isOne();
        assertThat(outcome.out())
                .containsPattern(
                        "(?s)failed +partition .*partitions.conf.*failed +smp .*physical function.*skipped +sm .*ok +sa ");
    }
}
