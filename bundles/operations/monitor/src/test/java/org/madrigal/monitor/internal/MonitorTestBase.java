package org.madrigal.monitor.internal;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a healthy fat tree of 16 hosts and 20 switches, which has not been swept. */
abstract class MonitorTestBase {
    static final int LINKED_PORTS = 96;
    static final int NODES = 36;

    Bench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    @AfterEach
    void close() {
        bench.close();
    }
}
