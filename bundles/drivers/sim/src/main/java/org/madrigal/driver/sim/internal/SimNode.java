package org.madrigal.driver.sim.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.madrigal.api.hardware.Faults;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.SwitchInfo;

/** A switch, adapter or router. */
final class SimNode {
    private final Node described;
    private final boolean isSwitch;
    private final int portCount;
    private final int firstId;

    /** By number. An adapter has no port 0, and has its port 1 in that place too. */
    private final SimPort[] ports;

    private final LinearTable linearTable = new LinearTable();
    private volatile SwitchInfo switchInfo;
    private volatile Faults faults = Faults.NONE;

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

    Node described() {
        return described;
    }

    boolean isSwitch() {
        return isSwitch;
    }

    int portCount() {
        return portCount;
    }

    /** Plus a port's number, this is the port's {@link SimPort#id}. */
    int firstId() {
        return firstId;
    }

    SimPort port(int number) {
        return ports[number];
    }

    /** Those that take a cable. */
    List<SimPort> externalPorts() {
        return Arrays.asList(ports).subList(1, ports.length);
    }

    /** Those with a LID and queue pairs. */
    List<SimPort> endPorts() {
        return isSwitch ? List.of(ports[0]) : externalPorts();
    }

    LinearTable linearTable() {
        return linearTable;
    }

    SwitchInfo switchInfo() {
        return switchInfo;
    }

    void store(SwitchInfo info) {
        switchInfo = info;
        linearTable.top(info.get(SwitchInfo.LINEAR_FDB_TOP));
    }

    Faults faults() {
        return faults;
    }

    void inject(Faults injected) {
        faults = injected;
    }
}
