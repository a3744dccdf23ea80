package org.madrigal.itests.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

/** Debian 13's mstflint: its programs, its library and its tables of registers. */
public final class Mstflint {
    private Mstflint() {}

    /** {@code kind} is {@code switch} or {@code hca}. */
    public static Path table(String kind) {
        return packages().file("usr/share/mstflint/prm_dbs/" + kind + "/ext/register_access_table.adb");
    }

    /** The words that start a program, of the package or else with an absolute path, on Debian 13's libraries. */
    public static List<String> program(String path) throws IOException {
        return packages().withOwnLoader(path);
    }

    /** Builds a program of src/test/c on libmtcr, and gives its path. */
    public static String compile(String source) throws IOException {
        try (Stream<Path> files = Files.walk(packages().file("usr/lib"))) {
            String library = files.filter(file -> file.endsWith("mstflint/libmtcr_ul.a"))
                    .findFirst()
                    .orElseThrow()
                    .toString();
            Path folder = Folders.scratch("cc");
            Child.run(new ProcessBuilder(
                                    "cc",
                                    "-I" + packages().file("usr/include/mstflint"),
                                    "-o",
                                    "program",
                                    Folders.CHECKOUT
                                            .resolve("itests/src/test/c")
                                            .resolve(source)
                                            .toString(),
                                    library)
                            .directory(folder.toFile()))
                    .successfulOutput();
            return folder.resolve("program").toString();
        }
    }

    /** The library loads libibmad, which comes with infiniband-diags. */
    private static DebianPackages packages() {
        return DebianPackages.fetchNewer("mstflint", "infiniband-diags");
    }
}
