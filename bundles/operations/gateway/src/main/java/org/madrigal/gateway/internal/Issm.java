package org.madrigal.gateway.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.madrigal.api.MadPort;
import org.madrigal.api.internal.hardware.SmCapability;

/** The issm device of each port: one connection holds it and so sets IsSM, and others may wait for their turn. */
final class Issm {
    /** The connections that want each port's device. The first in each queue holds it. */
    private final Map<MadPort, Deque<Connection>> queues = new HashMap<>();

    /** Replies once the connection holds the device. */
    void hold(MadPort port, Connection connection, boolean waits) throws ErrnoException {
        SmCapability capability = port.hardware(SmCapability.class)
                .orElseThrow(
                        () -> new ErrnoException(Errno.EOPNOTSUPP, "the driver of " + port.uri() + " cannot set IsSM"));
        if (queues.containsKey(port) && !waits) {
            throw new ErrnoException(Errno.EAGAIN, "another subnet manager runs on this port");
        }
        Deque<Connection> queue = queues.computeIfAbsent(port, unused -> new ArrayDeque<>());
        queue.add(connection);
        connection.onClose(() -> leave(port, queue, connection, capability));
        if (queue.size() == 1) {
            capability.setIsSm(true);
            connection.reply(0);
        }
    }

    private void leave(MadPort port, Deque<Connection> queue, Connection connection, SmCapability capability) {
        boolean held = connection.equals(queue.peek());
        queue.remove(connection);
        if (queue.isEmpty()) {
            queues.remove(port);
            capability.setIsSm(false);
        } else if (held) {
            queue.element().reply(0);
        }
    }
}
