package org.madrigal.itests.kernel.vhca;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.madrigal.itests.support.Child;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The VM's two virtio serial ports, which end in named pipes: one for the adapters' frames, and one for the tests' calls. */
public final class SerialPorts {
    private static final Logger LOG = LoggerFactory.getLogger(SerialPorts.class);
    /** In the order of their numbers, which vhca.sh goes by. */
    private static final List<String> NAMES = List.of("frames", "calls");

    private final Path folder;

    private interface Reader {
        void run() throws IOException, ReflectiveOperationException;
    }

    /** @param folder where QEMU will run */
    public SerialPorts(Path folder) {
        this.folder = folder;
        for (String name : NAMES) {
            Child.run(new ProcessBuilder("mkfifo", name + ".in", name + ".out").directory(folder.toFile()))
                    .successfulOutput();
        }
    }

    public List<String> qemuOptions() {
        List<String> options = new ArrayList<>(List.of("-device", "virtio-serial-pci"));
        for (String name : NAMES) {
            options.addAll(List.of("-chardev", "pipe,id=" + name + ",path=" + name));
            options.addAll(List.of("-device", "virtserialport,chardev=" + name + ",nr=" + (NAMES.indexOf(name) + 1)));
        }
        return options;
    }

    /** Serves the guest until QEMU, which must be running, ends. */
    public void serve() throws IOException {
        var fabric = new HostFabric(new Wire(toGuest("frames")));
        InputStream frames = fromGuest("frames");
        var calls = new DataInputStream(fromGuest("calls"));
        var results = new DataOutputStream(toGuest("calls"));
        start("vhca-frames", () -> Wire.receive(frames, fabric::handle));
        start("vhca-calls", () -> FabricCalls.serve(fabric, calls, results));
    }

    private OutputStream toGuest(String name) throws IOException {
        return new FileOutputStream(folder.resolve(name + ".in").toFile());
    }

    private InputStream fromGuest(String name) throws IOException {
        return new FileInputStream(folder.resolve(name + ".out").toFile());
    }

    private static void start(String name, Reader reader) {
        var thread = new Thread(
                () -> {
                    try {
                        reader.run();
                    } catch (EOFException e) {
                        LOG.debug("QEMU has ended");
                    } catch (IOException | ReflectiveOperationException e) {
                        LOG.error("{} has stopped", name, e);
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }
}
