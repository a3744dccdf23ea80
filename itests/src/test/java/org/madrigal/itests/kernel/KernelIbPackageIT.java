package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.IbLab.DEVICE;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.GUEST;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.madrigal.itests.support.Child;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** The Debian package on a virtual adapter. Karaf takes minutes to boot under emulation, so {@code ./measure package} runs this. */
@InGuest
@Tag("slow")
class KernelIbPackageIT {
    /** The guest has no systemd, so this gives the user, the groups and the capability that the unit would. */
    private static final String MADRIGAL = "setpriv --reuid=900 --regid=900 --init-groups "
            + KernelPrivilegesIT.WITH_CAPABILITY
            + "--no-new-privs env JAVA_OPTS=-XX:TieredStopAtLevel=1 /usr/bin/madrigal ";

    @Test
    @Timeout(value = 45, unit = TimeUnit.MINUTES)
    void theInstalledPackageManagesAFabricFromItsDefaultPortWithoutRoot(IbLab lab) throws Exception {
        lab.join(FAT_TREE);
        lab.fabric.setPKeys(GUEST, 0x8001, 0xFFFF);
        lab.run("sh /install-package.sh " + System.getProperty("madrigal.version"));
        lab.afterwards(() -> lab.run("umount --lazy /usr"));
        lab.afterwards(() -> lab.run("env PATH=/usr/sbin:/usr/bin:/busybox dpkg --purge madrigal"));
        // The guest has no udev either.
        Path umad = IbLab.deviceFile("infiniband_mad", "umad");
        lab.run("chmod 0660 " + umad);
        lab.run("chgrp 900 " + umad);
        lab.afterwards(() -> lab.run(MADRIGAL + "stop"));

        Child start = lab.start(MADRIGAL + "start");
        start.handle().onExit().get();
        start.finish().successfulOutput();

        assertThat(lab.run(MADRIGAL + "ibstat " + DEVICE)).isEqualTo(lab.run("ibstat " + DEVICE));
        String discover = "ibnetdiscover" + IbLab.TIMEOUT;
        assertThat(StockTools.steady(discover, lab.run(MADRIGAL + discover)))
                .contains(FAR)
                .isEqualTo(StockTools.steady(discover, lab.run(discover)));
        assertThat(lab.run(MADRIGAL + "saquery" + IbLab.TIMEOUT + "NR").lines().filter("NodeRecord dump:"::equals))
                .hasSize(36);
        lab.fabric.setCounter("leaf-04-02", 1, Counter.SYMBOL_ERRORS, 4321);
        lab.run(MADRIGAL + "fabric:sweep");
        assertThat(lab.run(MADRIGAL + "fabric:top --json leaf-04-02")).contains("4321");
        assertThat(Path.of("/var/lib/madrigal/data/verbs/chosen-ports"))
                .content()
                .contains(Guid.of(lab.fabric.portGuid(GUEST)).toString());
    }
}
