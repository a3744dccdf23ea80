package org.madrigal.itests.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

/** The distribution as users download it. Other users can run it, even if they cannot enter the checkout. */
final class Archive {
    private Archive() {}

    static Path unpack(Path folder) throws IOException {
        Path archive = Folders.CHECKOUT.resolve(
                "karaf-assembly/target/madrigal-" + System.getProperty("madrigal.version") + ".tar.gz");
        Child.run(new ProcessBuilder("tar", "xzf", archive.toString(), "--strip-components=1")
                        .directory(Files.createDirectories(folder).toFile()))
                .successfulOutput();
        return folder;
    }
}
