package org.madrigal.api.driver;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.osgi.annotation.versioning.ConsumerType;

/** One port of a device: a port of a CA, or port 0 of a switch. */
@ConsumerType
public interface DriverPort {
    /** Read when the port is attached, and again at each {@link PortHost#changed}. */
    LocalPort local();

    /** QP0 and QP1, or the one that the port has. Asked once. */
    List<DriverQueuePair> queuePairs();

    /**
     * Whether every packet but an SMP needs a global route header, as on some virtual functions. The core then adds one
     * where an address has none, with the GID that the subnet administrator gives for its LID. Asked at each send.
     */
    default boolean requiresGrh() {
        return false;
    }

    /** Opens a further queue pair for redirected requests. */
    default DriverQueuePair openQueuePair() throws IOException {
        throw new IOException("this driver has no queue pairs beside QP0 and QP1");
    }

    /** What {@link MadPort#hardware} gives, by interface. Any thread may ask. */
    default Map<Class<?>, Object> hardware() {
        return Map.of();
    }

    /**
     * Says that an agent wants these requests on the published port, for a driver that must ask for them. It succeeds at
     * most once for each pair and is never undone, so that the registration stays while agents are swapped.
     */
    default void listen(MadClass madClass, Method method) throws IOException {}

    /** Offers the device a MAD for this port, before any agent sees it. */
    default LocalAnswer process(Received received) {
        return LocalAnswer.PASSED;
    }
}
