package org.madrigal.itests.kernel;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;

/** What the VM boots: Debian's kernel, a first file system with its modules, and a folder with the tests' own programs. */
final class GuestImage {
    /** ib_umad comes before ib_uverbs, the order in which a device's removal tells umad last. */
    private static final List<String> MODULES = List.of(
            "virtio_pci",
            "virtio_console",
            "9pnet_virtio",
            "9p",
            "overlay",
            "crc32_generic",
            "ib_umad",
            "ib_uverbs",
            "rdma_rxe",
            "veth",
            "sch_ingress",
            "cls_matchall",
            "act_gact");

    private final DebianPackages system = DebianPackages.fetch("linux-image-amd64", "busybox-static", "kmod");
    private final Path kernel;
    private final Path folder;

    GuestImage(Path folder) throws IOException {
        this.folder = folder;
        try (var kernels = Files.newDirectoryStream(system.file("boot"), "vmlinuz-*")) {
            kernel = kernels.iterator().next();
        }
        Path root = Files.createDirectory(folder.resolve("root"));
        Files.createDirectory(tests());
        Compiler.run(tests(), "-o", "mad-peer", resource("mad-peer.c", folder).toString(), "-libumad", "-libverbs")
                .successfulOutput();
        Files.setPosixFilePermissions(resource("init", root), PosixFilePermissions.fromString("rwxr-xr-x"));
        resource("guest.sh", root);
        resource("vhca.sh", root);
        resource("install-package.sh", root);
        Files.writeString(root.resolve("library-path"), libraryPath());
        Files.writeString(
                root.resolve("java-arguments"),
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dmadrigal.target=/tmp -Dmadrigal.root=/tmp"
                        + " -Dmadrigal.version=" + System.getProperty("madrigal.version")
                        + " -Dorg.slf4j.simpleLogger.showDateTime=true -cp " + copyClassPath());
        copyModules(Files.createDirectory(root.resolve("modules")));
        Path busybox = Path.of(system.command(folder, "busybox").command().get(0));
        Files.copy(busybox, Files.createDirectory(root.resolve("busybox")).resolve("busybox"));
        Child.run(system.command(
                        folder, "busybox", "sh", "-c", "cd root && find . | cpio -o -H newc -R 0:0 > ../initrd"))
                .successfulOutput();
    }

    Path kernel() {
        return kernel;
    }

    String kernelVersion() {
        return kernel.getFileName().toString().substring("vmlinuz-".length());
    }

    Path initrd() {
        return folder.resolve("initrd");
    }

    Path tests() {
        return folder.resolve("tests");
    }

    private static String libraryPath() {
        DebianPackages rdma = Compiler.rdma();
        String onHost = rdma.withLibraries(new ProcessBuilder()).environment().get("LD_LIBRARY_PATH");
        return onHost.replace(rdma.file("").toString(), "/debian");
    }

    private String copyClassPath() throws IOException {
        List<String> inGuest = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path from = Path.of(entry);
            if (!entry.isEmpty() && Files.exists(from)) {
                String name = inGuest.size() + "-" + from.getFileName();
                try (Stream<Path> files = Files.walk(from)) {
                    for (Path file : files.toList()) {
                        Files.copy(file, tests().resolve(name).resolve(from.relativize(file)));
                    }
                }
                inGuest.add("/tests/" + name);
            }
        }
        return String.join(":", inGuest);
    }

    private void copyModules(Path target) throws IOException {
        String version = kernelVersion();
        Path base = system.file(Files.isDirectory(system.file("lib/modules")) ? "" : "usr");
        if (!Files.exists(base.resolve("lib/modules/" + version + "/modules.dep.bin"))) {
            kmod("depmod", List.of("-b", base.toString(), version));
        }
        List<String> arguments = new ArrayList<>(
                List.of("-C", "/dev/null", "-d", base.toString(), "-S", version, "--show-depends", "--all"));
        arguments.addAll(MODULES);
        List<Path> modules = kmod("modprobe", arguments)
                .lines()
                .filter(line -> line.startsWith("insmod "))
                .map(line -> Path.of(line.substring("insmod ".length()).strip()))
                // The variant for Intel's instruction loads only on some processors.
                .filter(module -> !module.toString().contains("crc32c-intel"))
                .distinct()
                .toList();
        for (Path module : modules) {
            Files.copy(module, target.resolve(module.getFileName()));
        }
        Files.write(
                target.resolve("order"),
                modules.stream().map(module -> module.getFileName().toString()).toList());
    }

    /** kmod is whichever tool it is called as, and the package's own links point outside the unpacked folder. */
    private String kmod(String tool, List<String> arguments) throws IOException {
        ProcessBuilder builder = system.command(folder, "kmod", arguments.toArray(String[]::new));
        Path link = Files.createSymbolicLink(
                folder.resolve(tool), Path.of(builder.command().get(0)));
        builder.command().set(0, link.toString());
        return Child.run(builder).successfulOutput();
    }

    private static Path resource(String name, Path folder) throws IOException {
        try (var content = GuestImage.class.getResourceAsStream("/kernel/" + name)) {
            Files.copy(content, folder.resolve(name));
        }
        return folder.resolve(name);
    }
}
