package org.madrigal.itests.bench;

import java.nio.file.Path;
import org.madrigal.itests.support.Folders;

/** The fabric of most benchmarks, and what shows that a command has covered all of it. */
final class Selene {
    static final int NODES = 5007;
    static final int SWITCHES = 666;
    static final int LINKED_PORTS = 25_704;
    static final String[] STOCK_COUNTERS = {"--counters", "--skip-sl"};

    private Selene() {}

    static Path file() {
        return Folders.shared("topologies/selene-5007.topo");
    }

    static double discovered(Timed ibnetdiscover) {
        return ibnetdiscover.secondsIfPrinted(LINKED_PORTS, "[");
    }

    static double counted(Timed ibqueryerrors) {
        return ibqueryerrors.secondsIfPrinted(NODES, "Data Counters for");
    }

    /** The monitor reads the data and error counters of every linked port, and works out rates and findings. */
    static double sweep(Resident resident) {
        return resident.exec("fabric:sweep --counters").secondsIfPrinted(NODES + " nodes, " + LINKED_PORTS + " ports,");
    }
}
