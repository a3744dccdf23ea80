package org.madrigal.itests.kernel;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Outcome;

/** The machine's C compiler, with Debian's RDMA headers and libraries. */
final class Compiler {
    private static final Path CC = Path.of("/usr/bin/cc");

    private Compiler() {}

    /** Also the kernel tests' run-time libraries and tools. */
    static DebianPackages rdma() {
        return DebianPackages.fetch(
                "libibumad-dev",
                "libibumad3",
                "libibverbs-dev",
                "libibverbs1",
                "ibverbs-providers",
                "infiniband-diags",
                "iproute2",
                "opensm");
    }

    static Outcome run(Path folder, String... arguments) {
        assumeTrue(Files.isExecutable(CC), "This test needs a C compiler at " + CC);
        DebianPackages rdma = rdma();
        var builder = new ProcessBuilder(
                CC.toString(),
                "-O2",
                "-Wall",
                "-isystem",
                rdma.file("usr/include").toString());
        builder.command().addAll(List.of(arguments));
        rdma.withLibraries(builder)
                .environment()
                .put("LIBRARY_PATH", builder.environment().get("LD_LIBRARY_PATH"));
        return Child.run(builder.directory(folder.toFile()));
    }
}
