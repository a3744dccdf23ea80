package org.madrigal.itests.launcher;

import java.util.List;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

final class Sockets {
    private static final int LOCAL_ADDRESS_COLUMN = 3;

    private Sockets() {}

    /** The TCP addresses that a process listens on, as {@code ss} prints them. */
    static List<String> listening(ProcessHandle process) {
        return Child.run(DebianPackages.fetch("iproute2").command(Folders.scratch("ss"), "ss", "-ltnp"))
                .successfulOutput()
                .lines()
                .filter(line -> line.contains("pid=" + process.pid() + ","))
                .map(line -> line.split(" +")[LOCAL_ADDRESS_COLUMN])
                .toList();
    }
}
