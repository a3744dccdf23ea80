package org.madrigal.core.internal.port;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.QpLimits;
import org.madrigal.api.QueuePair;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.core.internal.hosting.Owner;

/** An owner's handle on a queue pair that it opened. */
final class FurtherQueuePair implements QueuePair {
    static final int LIMIT = 64;

    private final OpenDevice device;
    private final Qp qp;
    private final Owner owner;
    private final Grace grace;
    private final Runnable cleanUp;

    private FurtherQueuePair(OpenDevice device, Qp qp, Owner owner, Grace grace) {
        this.device = device;
        this.qp = qp;
        this.owner = owner;
        this.grace = grace;
        cleanUp = () -> qp.loop().execute(this::closeOnceQuiet);
    }

    /** Called on the loop. */
    static QueuePair open(OpenDevice device, DevicePort port, Owner owner, Grace grace) throws IOException {
        if (port.queuePairs().size() >= LIMIT) {
            throw new IOException("the port already has " + LIMIT + " queue pairs");
        }
        var handle = new FurtherQueuePair(device, port.openQueuePair(), owner, grace);
        owner.onClose(handle.cleanUp);
        return handle;
    }

    /** Null if the queue pair is closed, or is another port's. */
    @Nullable
    Qp on(DevicePort port) {
        return qp.isOpen() && qp.port().equals(port) ? qp : null;
    }

    @Override
    public int number() {
        return qp.number();
    }

    @Override
    public int qKey() {
        return qp.qKey();
    }

    @Override
    public QpLimits limits() {
        return qp.limits();
    }

    @Override
    public boolean isOpen() {
        return qp.isOpen();
    }

    @Override
    public void close() {
        owner.forget(cleanUp);
        qp.loop().execute(() -> device.close(qp));
    }

    /** The owner may only be being updated, and the requesters that it redirected here do not know of that. */
    private void closeOnceQuiet() {
        int before = qp.arrivals();
        qp.loop().schedule(grace.nanos(), () -> {
            if (qp.arrivals() == before) {
                device.close(qp);
            } else {
                closeOnceQuiet();
            }
        });
    }
}
