package org.madrigal.driver.verbs.internal.umad;

import java.io.IOException;
import java.util.function.Supplier;
import org.madrigal.api.driver.PortHost;
import org.madrigal.driver.jnr.internal.Native;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.LibUmad;
import org.madrigal.driver.verbs.internal.host.DeviceFiles;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.work.LoopQueue;
import org.madrigal.wire.Mad;

/**
 * What the reader, writer and registrations of one kernel queue pair share.
 *
 * @param node the device file, such as {@code umad0}
 * @param host called on the event loop only, and so never before the port is attached
 */
public record Umad(LibUmad library, PortName port, String node, int qp, LoopQueue loopQueue, Supplier<PortHost> host) {
    /** The most that is sent or received as one RMPP message, which the kernel does not limit. */
    static final int LONGEST_MESSAGE = (64 << 20) + Mad.SIZE;

    int open() throws IOException {
        int fd = library.umad_open_port(port.device(), port.number());
        int errno = Native.errno();
        if (fd == -Constants.EINVAL) {
            throw new IOException(
                    port.device().length() >= Constants.UMAD_CA_NAME_LEN
                            ? "libibumad takes no device name as long as " + port.device()
                                    + ": shorten it with 'rdma dev set " + port.device() + " name NAME'"
                            : "libibumad does not find " + node + ", the device of " + port
                                    + ": old releases stop at umad63, so upgrade rdma-core");
        }
        if (fd < 0) {
            throw DeviceFiles.cannotOpen(node, errno);
        }
        return fd;
    }

    String threadName(String role) {
        return port + "-qp" + qp + "-" + role;
    }
}
