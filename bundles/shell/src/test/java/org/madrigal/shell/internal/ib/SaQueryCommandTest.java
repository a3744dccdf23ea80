package org.madrigal.shell.internal.ib;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.shell.internal.TestConsole;
import org.madrigal.testkit.TestFabric;

class SaQueryCommandTest {
    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    final KnownNames names = new KnownNames();
    final TestConsole console = new TestConsole(fabric.platform(), fabric.port(), names);

    @Test
    void tabOffersRecordsAndNodes() throws Exception {
        names.remember(fabric.port().uri(), List.of("host-00002"));

        assertThat(console.candidates(SaQueryCommand.class, IbCommand.ADDRESS))
                .contains("NodeRecord", "SMInfoRecord", "host-00002");
    }

    @Test
    void theHelpListsEveryRecord() throws Exception {
        String help = console.run(SaQueryCommand.class, "--help");

        assertThat(SaRecord.values())
                .allSatisfy(record -> assertThat(help).containsPattern(record.title() + " +" + record));
    }
}
