package org.madrigal.itests.kernel;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.madrigal.itests.kernel.vhca.SerialPorts;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

/** Debian's kernel under QEMU's emulation, with no network and nothing of the host that it can write to. */
final class KernelVm {
    private static KernelVm shared;
    private static Throwable bootFailure;

    private final Path folder = Folders.scratch("kernel");
    private final GuestImage image;
    private final Child qemu;
    private boolean hasVhcaModule;

    private KernelVm() throws IOException {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "The guest runs this machine's own x86-64 programs");
        DebianPackages emulator = DebianPackages.fetch("qemu-system-x86", "qemu-system-data", "seabios");
        image = new GuestImage(folder);
        var serialPorts = new SerialPorts(folder);
        ProcessBuilder builder = emulator.command(folder, "qemu-system-x86_64");
        List<String> command = builder.command();
        command.addAll(List.of(
                "-accel tcg -cpu qemu64 -smp 2 -m 2048 -nodefaults -nic none -display none -no-reboot".split(" ")));
        command.addAll(List.of("-L", emulator.file("usr/share/qemu").toString()));
        command.addAll(List.of("-L", emulator.file("usr/share/seabios").toString()));
        command.addAll(List.of(
                "-kernel", image.kernel().toString(), "-initrd", image.initrd().toString()));
        command.addAll(List.of("-append", "console=ttyS0 quiet panic=-1 mitigations=off no_timer_check"));
        command.addAll(List.of("-serial", "file:console.log", "-serial", "stdio"));
        command.addAll(serialPorts.qemuOptions());
        Map.of(
                        "usr", Path.of("/usr"),
                        "host-etc", Path.of("/etc"),
                        "jdk", Path.of(System.getProperty("java.home")),
                        "debian", Compiler.rdma().file(""),
                        "tests", image.tests(),
                        "package", Folders.CHECKOUT.resolve("debian/target"),
                        "distribution", Folders.CHECKOUT.resolve("karaf-assembly/target/assembly"))
                .forEach((tag, path) -> command.addAll(List.of(
                        "-virtfs",
                        "local,security_model=none,readonly=on,multidevs=remap,mount_tag=" + tag + ",path="
                                + path.toString().replace(",", ",,"))));
        qemu = new Child(builder);
        nextLine(0);
        serialPorts.serve();
    }

    /** The one VM of all tests, booted for the first of them. */
    static synchronized KernelVm shared() throws Throwable {
        if (shared == null && bootFailure == null) {
            try {
                shared = new KernelVm();
            } catch (Exception | AssertionError e) {
                bootFailure = e;
            }
        }
        if (bootFailure != null) {
            throw bootFailure;
        }
        return shared;
    }

    /** Runs a test method in the guest, and throws what went wrong there. */
    void run(Class<?> test, Method method) throws IOException {
        Class<?> lab = method.getParameterTypes()[0];
        if (lab == IbLab.class && !hasVhcaModule) {
            Path built = folder.resolve("vhca");
            VhcaModule.build(image.kernelVersion(), built);
            Files.copy(built.resolve("vhca.ko"), image.tests().resolve("vhca.ko"));
            hasVhcaModule = true;
        }
        int start = qemu.out().length();
        qemu.type(test.getName() + " " + method.getName() + " " + lab.getName() + "\n");
        String failure = new String(Base64.getDecoder().decode(nextLine(start)), StandardCharsets.UTF_8);
        if (!failure.isEmpty()) {
            throw new AssertionError("In the guest, whose log is " + folder.resolve("console.log") + ":\n" + failure);
        }
    }

    /** The test's own timeout ends the wait, and then the VM too, since it is in no state for another. */
    private String nextLine(int start) {
        try {
            await().pollInSameThread()
                    .forever()
                    .failFast(() -> !qemu.handle().isAlive())
                    .until(() -> qemu.out().indexOf('\n', start) >= 0);
        } catch (Exception e) {
            qemu.close();
            throw new AssertionError("No answer from the guest; see " + folder.resolve("console.log") + qemu.err(), e);
        }
        return qemu.out().substring(start).lines().findFirst().orElseThrow();
    }
}
