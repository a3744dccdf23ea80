package org.madrigal.itests.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

/** Builds the programs in src/test/c as a user would: with Debian's headers and its libibumad. */
public final class CProgram {
    private CProgram() {}

    /** Gives the program's path. A source elsewhere is named by its absolute path. */
    public static String compile(String source, String... options) throws IOException {
        DebianPackages umad = DebianPackages.fetch("libibumad-dev", "libibumad3");
        Path folder = Folders.scratch("cc");
        var cc = new ProcessBuilder("cc", "-I" + umad.file("usr/include"), "-o", "program").directory(folder.toFile());
        cc.command().addAll(List.of(options));
        cc.command()
                .add(Folders.CHECKOUT
                        .resolve("itests/src/test/c")
                        .resolve(source)
                        .toString());
        try (Stream<Path> files = Files.walk(umad.file("usr/lib"))) {
            files.filter(file -> file.endsWith("libibumad.so.3"))
                    .forEach(file -> cc.command().add(file.toString()));
        }
        Child.run(cc).successfulOutput();
        return folder.resolve("program").toString();
    }
}
