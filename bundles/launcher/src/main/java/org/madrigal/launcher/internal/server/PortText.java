package org.madrigal.launcher.internal.server;

import org.madrigal.api.status.PortReport;

final class PortText {
    private PortText() {}

    static String problem(PortReport port) {
        String problem = port.problem().orElse("no cause is known");
        return port.state() == PortReport.State.DOWN
                ? port.uri() + " is down, and will open by itself when it can: " + problem
                : "cannot open " + port.uri() + ": " + problem;
    }

    static String summary(PortReport port) {
        if (port.state() != PortReport.State.OPEN) {
            return problem(port);
        }
        return port.uri() + (port.simulated() ? " is open. Its fabric is simulated." : " is open.");
    }
}
