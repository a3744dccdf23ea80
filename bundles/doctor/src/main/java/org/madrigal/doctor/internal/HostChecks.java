package org.madrigal.doctor.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.driver.verbs.internal.host.ChosenPorts;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.smp.PortState;

/** Checks what a {@code verbs:} port needs of this host, without opening one. */
final class HostChecks {
    private final Sysfs sysfs;
    private final Path deviceFiles;
    private final List<String> unreadable = new ArrayList<>();
    private List<Adapter> adapters = List.of();

    interface Library {
        Object load() throws IOException;
    }

    /** {@code root} has {@code sys} and {@code dev}. */
    HostChecks(Path root) {
        sysfs = new Sysfs(root.resolve("sys"));
        deviceFiles = root.resolve("dev/infiniband");
    }

    List<Result> run(Library umad, Library verbs) {
        Result devices = devices();
        Result libraries = libraries(umad, verbs);
        if (devices.hasFailed()) {
            return List.of(devices, libraries);
        }
        Result modules = modules();
        return List.of(
                devices,
                libraries,
                modules,
                modules.hasFailed() ? Result.skipped("permissions", "it needs the modules") : permissions());
    }

    /** Those that {@link #run} found. */
    List<Adapter> adapters() {
        return adapters;
    }

    /**
     * The port that {@code verbs:} opens for an instance in this home. If none is active, one that can say what is wrong with it.
     *
     * @throws IOException if the port that the instance has chosen is absent
     */
    String defaultUri(Path home) throws IOException {
        Optional<SelectedPort> chosen = new ChosenPorts(ChosenPorts.fileIn(home.resolve("data"))).stored(sysfs);
        if (chosen.isPresent()) {
            return "verbs:" + chosen.get().smi();
        }
        boolean anyActive = adapters.stream()
                .flatMap(adapter -> adapter.ports().stream())
                .anyMatch(port -> isInfiniBand(port) && port.state() == PortState.ACTIVE);
        return anyActive ? "verbs:" : "verbs:" + infiniBandPorts().get(0);
    }

    private Result devices() {
        try {
            adapters = sysfs.adapters(unreadable::add);
        } catch (IOException e) {
            return Result.failed(
                    "devices",
                    "this host has no RDMA device",
                    "See that lspci lists the adapter, and load its driver, as with 'modprobe mlx5_ib'. A container needs the host's /sys.");
        }
        String list = Stream.concat(adapters.stream().flatMap(HostChecks::describe), unreadable.stream())
                .collect(Collectors.joining("; "));
        if (infiniBandPorts().isEmpty()) {
            return Result.failed(
                    "devices",
                    "this host has no InfiniBand port: " + list,
                    "Set a port's link type to InfiniBand with the vendor's tool, or use a host that is on the fabric.");
        }
        return unreadable.isEmpty()
                ? Result.ok("devices", list)
                : Result.warning(
                        "devices",
                        list,
                        "See the kernel's log for what is wrong with the device. The others can be used.");
    }

    private static Result libraries(Library umad, Library verbs) {
        try {
            umad.load();
        } catch (IOException e) {
            return Result.failed(
                    "libraries", Causes.describe(e), "Install libibumad3 on Debian, or libibumad on RHEL.");
        }
        try {
            verbs.load();
            return Result.ok("libraries", "libibumad and libibverbs load");
        } catch (IOException e) {
            return Result.warning(
                    "libraries",
                    Causes.describe(e),
                    "Install libibverbs1 and ibverbs-providers on Debian, or libibverbs on RHEL. Port events and further queue pairs need it.");
        }
    }

    private Result modules() {
        PortName first = infiniBandPorts().get(0);
        try {
            sysfs.umadNode(first);
        } catch (IOException e) {
            return Result.failed(
                    "modules", Causes.describe(e), "Run 'modprobe ib_umad', and list it in /etc/modules-load.d.");
        }
        try {
            sysfs.verbsNode(first.device());
            return Result.ok("modules", "ib_umad and ib_uverbs are loaded");
        } catch (IOException e) {
            return Result.warning(
                    "modules",
                    Causes.describe(e),
                    "Run 'modprobe ib_uverbs'. Port events and further queue pairs need it.");
        }
    }

    /** A container may be given only some of the ports. */
    private Result permissions() {
        List<String> problems = infiniBandPorts().stream()
                .flatMap(port -> whyUnusable(port).stream())
                .toList();
        String user = System.getProperty("user.name");
        if (problems.isEmpty()) {
            return Result.ok("permissions", user + " may use every umad device");
        }
        return new Result(
                "permissions",
                problems.size() == infiniBandPorts().size() ? Result.Verdict.FAILED : Result.Verdict.WARNING,
                String.join("; ", problems),
                "Install contrib/90-madrigal.rules and add " + user
                        + " to the group madrigal, or run as root. Pass /dev/infiniband into a container.");
    }

    private Optional<String> whyUnusable(PortName port) {
        try {
            Path file = deviceFiles.resolve(sysfs.umadNode(port));
            return Files.isReadable(file) && Files.isWritable(file)
                    ? Optional.empty()
                    : Optional.of(file + " of " + port
                            + (Files.exists(file) ? " may not be read and written" : " is missing"));
        } catch (IOException e) {
            return Optional.of(Causes.describe(e));
        }
    }

    private List<PortName> infiniBandPorts() {
        return adapters.stream()
                .flatMap(adapter -> adapter.ports().stream()
                        .filter(HostChecks::isInfiniBand)
                        .map(port -> new PortName(adapter.name(), port.number())))
                .toList();
    }

    private static boolean isInfiniBand(Adapter.Port port) {
        return !port.linkLayer().equals("Ethernet");
    }

    private static Stream<String> describe(Adapter adapter) {
        return adapter.ports().stream()
                .map(port -> "%s/%d is %s, %s"
                        .formatted(
                                adapter.name(),
                                port.number(),
                                port.linkLayer(),
                                port.state().name().toLowerCase(Locale.ROOT)));
    }
}
