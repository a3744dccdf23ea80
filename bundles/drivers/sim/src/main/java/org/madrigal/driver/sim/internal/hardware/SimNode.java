package org.madrigal.driver.sim.internal.hardware;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.madrigal.api.hardware.Faults;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.SwitchInfo;

/** A switch, adapter or router. */
public final class SimNode {
    private final Node described;
    private final boolean isSwitch;
    private final int portCount;
    private final int firstId;

    /** By number. An adapter has no port 0, and has its port 1 in that place too. */
    private final SimPort[] ports;

    private final LinearTable linearTable = new LinearTable();
    private SwitchInfo switchInfo;
    private Faults faults = Faults.NONE;

    SimNode(Node described, PowerOnDefaults defaults, Wiring wiring, DoubleSupplier seconds) {
        this.described = described;
        isSwitch = described.isSwitch();
        portCount = described.portCount();
        firstId = wiring.addNode(portCount);
        switchInfo = defaults.switchInfo(described);
        ports = new SimPort[portCount + 1];
        for (int number = isSwitch ? 0 : 1; number < ports.length; number++) {
            Port port = described.port(number);
            ports[number] = new SimPort(this, port, defaults.of(port), wiring, seconds);
            wiring.add(ports[number]);
        }
        if (!isSwitch) {
            ports[0] = ports[1];
        }
    }

    public Node described() {
        return described;
    }

    public boolean isSwitch() {
        return isSwitch;
    }

    public int portCount() {
        return portCount;
    }

    /** A port's {@link SimPort#id} is this plus its number. */
    public int firstId() {
        return firstId;
    }

    public SimPort port(int number) {
        return ports[number];
    }

    /** The ports that take a cable. */
    public List<SimPort> externalPorts() {
        return Arrays.asList(ports).subList(1, ports.length);
    }

    /** The ports with a LID and queue pairs. */
    public List<SimPort> endPorts() {
        return isSwitch ? List.of(ports[0]) : externalPorts();
    }

    public LinearTable linearTable() {
        return linearTable;
    }

    public SwitchInfo switchInfo() {
        return switchInfo;
    }

    public void store(SwitchInfo info) {
        switchInfo = info;
        linearTable.top(info.get(SwitchInfo.LINEAR_FDB_TOP));
    }

    public Faults faults() {
        return faults;
    }

    public void inject(Faults injected) {
        faults = injected;
    }
}
