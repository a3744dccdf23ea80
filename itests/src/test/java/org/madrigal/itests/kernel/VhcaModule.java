package org.madrigal.itests.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

/** Builds the kernel module of the virtual adapters, with the headers and the compiler of the kernel that the VM boots. */
final class VhcaModule {
    private static final Path SOURCE = Folders.CHECKOUT.resolve("itests/src/test/resources/kernel/vhca");

    private VhcaModule() {}

    /** Makes the folder, and leaves vhca.ko in it. */
    static void build(String kernelVersion, Path folder) throws IOException {
        DebianPackages tools = DebianPackages.fetch("linux-headers-" + kernelVersion, "make");
        Files.createDirectories(folder);
        try (var files = Files.newDirectoryStream(SOURCE)) {
            for (Path file : files) {
                Files.copy(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        // The Makefile of the architecture's headers includes the common one by its installed path, so that one is run.
        String headers = tools.file("usr/src/linux-headers-" + kernelVersion).toString();
        ProcessBuilder make = tools.command(
                folder,
                "make",
                "-C",
                headers.replaceFirst("amd64$", "common"),
                "O=" + headers,
                "M=" + folder,
                "modules");
        make.environment().put("PATH", tools.file("usr/bin") + ":/usr/bin:/bin");
        Child.run(make).successfulOutput();
    }
}
