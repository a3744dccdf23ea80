package org.madrigal.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import org.madrigal.driver.ibsim.internal.IbsimTarget;
import org.madrigal.driver.verbs.internal.umad.UmadTarget;
import org.madrigal.gateway.internal.GatewayTarget;
import org.madrigal.monitor.internal.StateTarget;

/** Each target. An input's first byte is its target's ordinal. */
enum Targets {
    packets(folder -> new PacketTarget()),
    attributes(folder -> new AttributeTarget()),
    topology(folder -> new TopologyTarget()),
    cache(CacheTarget::new),
    lists(ListTarget::new),
    settings(SettingsTarget::new),
    ibsim(folder -> new IbsimTarget()),
    umad(folder -> new UmadTarget()),
    state(StateTarget::new),
    gateway(GatewayTarget::new),
    plans(folder -> new PlanTarget()),
    exec(folder -> new ExecTarget());

    private final Maker maker;

    private interface Maker {
        Target in(Path folder) throws IOException;
    }

    Targets(Maker maker) {
        this.maker = maker;
    }

    Target in(Path folder) throws IOException {
        return maker.in(folder);
    }
}
