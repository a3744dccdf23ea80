package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.Lab.result;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Outcome;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.pm.PortCounters;

/** Karaf takes minutes to boot under emulation, so this runs only with {@code -Dmadrigal.slow}. */
@InGuest
@Tag("slow")
class KernelDistributionIT {
    /** As contrib/madrigal.service runs it. */
    private static final String MADRIGAL = KernelPrivilegesIT.AS_USER + KernelPrivilegesIT.WITH_CAPABILITY
            + "--no-new-privs env MADRIGAL_HOME=/tmp/home JAVA_OPTS=-XX:TieredStopAtLevel=1 /distribution/bin/madrigal ";

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void theWholeDistributionServesAVerbsPortWithoutRoot(Lab lab) throws Exception {
        KernelPrivilegesIT.applyUdevRule(lab);
        lab.afterwards(() -> lab.run(MADRIGAL + "stop"));

        Child start = lab.start(MADRIGAL + "start --port " + Lab.OUR_PORT);
        start.handle().onExit().get();

        assertThat(start.finish()).extracting(Outcome::status, Outcome::err).containsExactly(0, "");
        assertThat(lab.run(MADRIGAL + "exec ibstat")).contains("CA 'rxe0'").isEqualTo(lab.run("ibstat"));
        MadPort asker = lab.open("verbs:rxe1/1");
        Address instance = Address.gsi(Lab.OUR_GID);
        Mad ping = Mad.builder(MadClass.vendor(0x32, 0x001405), Method.GET, 0).build();
        assertThat(result(asker.send(Request.of(ping).to(instance).within(Lab.PATIENCE)))
                        .mad()
                        .status())
                .isEqualTo(Status.OK);
        var counters = Request.get(PortCounters.TYPE.zero().with(PortCounters.PORT_SELECT, 1));
        assertThat(result(asker.send(counters.to(instance).within(Lab.PATIENCE)))
                        .get(PortCounters.RCV_PACKETS))
                .isPositive();
    }
}
