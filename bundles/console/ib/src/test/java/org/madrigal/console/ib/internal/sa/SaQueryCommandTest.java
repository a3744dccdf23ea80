package org.madrigal.console.ib.internal.sa;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.console.ib.internal.FabricConsole;
import org.madrigal.console.ib.internal.stock.IbCommand;

class SaQueryCommandTest {
    @AutoClose
    final FabricConsole console = new FabricConsole("sim:fat-tree?k=4");

    @Test
    void tabOffersRecordsAndNodes() throws Exception {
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
