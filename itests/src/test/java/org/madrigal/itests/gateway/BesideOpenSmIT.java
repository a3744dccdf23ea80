package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;

/** Madrigal on a fabric that stock OpenSM manages, whose switches have little room for SMPs and whose ports are protected. */
class BesideOpenSmIT {
    private static final String FABRIC = "sim:fat-tree?k=8&sm=none&vl15=10";
    private static final String KEY = "0x8badf00d12345678";

    @Test
    void discoveryDropsNoSmpWhileOpenSmSweepsAsAFixedWindowDoes() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome().start(FABRIC);
                OpenSm openSm =
                        Attached.to(madrigal).on("host-00002").openSm("sweep_interval 1", "force_heavy_sweep TRUE")) {
            openSm.awaitLog(OpenSm.SUBNET_UP);
            long sweeps = openSm.log()
                    .lines()
                    .filter(line -> line.contains(OpenSm.SUBNET_UP))
                    .count();
            await().atMost(Child.PATIENCE).until(() -> {
                assertThat(madrigal.output("ibnetdiscover -o 64 -l")).hasLineCount(208);
                return openSm.log()
                                .lines()
                                .filter(line -> line.contains(OpenSm.SUBNET_UP))
                                .count()
                        >= sweeps + 3;
            });
            assertThat(madrigal.output("mad:stats --json")).doesNotContain("vl15-full");
            assertThat(openSm.log()).doesNotContain("ERR");

            madrigal.output("config:property-set -p org.madrigal.port~port1 smpQueue 0");
            await().atMost(Child.PATIENCE)
                    .until(() -> madrigal.exec("ibnetdiscover -o 64 -l -t 50", "mad:stats --json")
                            .out()
                            .contains("vl15-full"));
        }
    }

    @Test
    void theKeysInOpenSmsCacheOpenAProtectedFabric() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome().start("sim:fat-tree?k=4&sm=none");
                OpenSm openSm = Attached.to(madrigal)
                        .openSm("m_key " + KEY, "m_key_protection_level 2", "m_key_lease_period 0")) {
            openSm.awaitLog(OpenSm.SUBNET_UP);
            assertThat(madrigal.exec("smpquery -t 100 -D nodeinfo 0,1").status())
                    .isNotZero();
            Path keys = openSm.cache().resolve("guid2mkey");
            await().atMost(Child.PATIENCE)
                    .until(() -> Files.exists(keys) && Files.readString(keys).split(KEY).length > 36);

            madrigal.output("config:property-set -p org.madrigal.keys guid2mkey '" + keys + "'");
            await().atMost(Child.PATIENCE)
                    .until(() ->
                            madrigal.exec("smpquery -t 100 -D nodeinfo 0,1").status() == 0);
            assertThat(madrigal.output("fabric:sweep")).contains("36 nodes, 96 ports, 0 findings");
            assertThat(madrigal.output("smpquery portinfo host-00016 1", "ibnetdiscover", "config:list"))
                    .contains("ProtectBits:.....................2")
                    .doesNotContain(KEY.substring(2));
            assertThat(madrigal.log()).doesNotContain(KEY.substring(2));
        }
    }
}
