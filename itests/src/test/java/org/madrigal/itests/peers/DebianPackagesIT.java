package org.madrigal.itests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

/** Every Debian machine has dpkg and its dependencies, so it stands for a QEMU or Chromium that is installed. */
class DebianPackagesIT {
    private final DebianPackages dpkg = DebianPackages.fetch("dpkg");

    @Test
    void aDependencyIsUnpackedEvenIfTheMachineHasIt() {
        assertThat(Child.run(dpkg.command(Folders.scratch("tar"), "tar", "--version"))
                        .successfulOutput())
                .contains("GNU tar");
    }

    @Test
    void theCLibraryIsTheMachinesOwnSinceItMustMatchTheLoader() {
        assertThat(Child.run(dpkg.withLibraries(new ProcessBuilder("cat", "/proc/self/maps")
                                .directory(Folders.scratch("maps").toFile())))
                        .successfulOutput()
                        .lines())
                .filteredOn(mapping -> mapping.endsWith("/libc.so.6"))
                .isNotEmpty()
                .noneMatch(mapping -> mapping.contains(dpkg.file("").toString()));
    }
}
