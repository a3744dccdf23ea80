package org.madrigal.launcher.internal.client;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Optional;

/** Finds a home's instance by its command line, which is there from its first moment, before its lock and its pid file. */
final class InstanceProcess {
    private static final String MARK = "-Dkaraf.base=";

    private InstanceProcess() {}

    /** The argument that shows a process to be the instance of a home. */
    static String mark(Home home) {
        return MARK + home;
    }

    static Optional<ProcessHandle> find(Path home, UserPrincipal owner) {
        List<ProcessHandle> marked = ProcessHandle.allProcesses()
                .filter(process -> runsIn(process, home, owner))
                .toList();
        // Karaf's script forks shells, which have its command line too.
        return marked.stream()
                .filter(process -> process.parent().filter(marked::contains).isEmpty())
                .findFirst();
    }

    /** {@link ProcessHandle#info} cuts a long command line short. A process that has ended has none. */
    private static boolean runsIn(ProcessHandle process, Path home, UserPrincipal owner) {
        Path folder = Path.of("/proc", Long.toString(process.pid()));
        try {
            if (!Files.getOwner(folder).equals(owner)) {
                return false;
            }
            Charset encoding = Charset.forName(System.getProperty("native.encoding"));
            for (String word : new String(Files.readAllBytes(folder.resolve("cmdline")), encoding).split("\0", -1)) {
                if (word.startsWith(MARK + "/")) {
                    return Files.isSameFile(Path.of(word.substring(MARK.length())), home);
                }
            }
            return false;
        } catch (IOException | InvalidPathException endedOrAnotherHome) {
            return false;
        }
    }
}
