package org.madrigal.core.internal.port;

import java.io.IOException;
import org.madrigal.api.QpLimits;
import org.madrigal.api.QueuePair;
import org.madrigal.core.internal.whiteboard.Owner;

/** An owner's handle on a queue pair that it opened. */
final class FurtherQueuePair implements QueuePair {
    static final int LIMIT = 64;

    final Qp qp;
    private final Owner owner;
    private final Runnable cleanUp;

    private FurtherQueuePair(Qp qp, Owner owner) {
        this.qp = qp;
        this.owner = owner;
        cleanUp = () -> qp.port.loop().execute(this::closeOnceQuiet);
    }

    /** Called on the loop. */
    static QueuePair open(PortView view) throws IOException {
        Port port = view.port();
        if (port == null) {
            throw new IOException(view.managed.whyDown());
        }
        if (port.queuePairs().size() >= LIMIT) {
            throw new IOException("the port already has " + LIMIT + " queue pairs");
        }
        var handle = new FurtherQueuePair(port.adopt(port.driver.openQueuePair()), view.owner);
        view.owner.onClose(handle.cleanUp);
        return handle;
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
        qp.port.loop().execute(() -> qp.port.close(qp));
    }

    /** Its owner may only be being updated, and the requesters that it sent here do not know. */
    private void closeOnceQuiet() {
        int before = qp.arrivals();
        qp.port.loop().schedule(qp.port.whiteboard().grace().nanos(), () -> {
            if (qp.arrivals() == before) {
                qp.port.close(qp);
            } else {
                closeOnceQuiet();
            }
        });
    }
}
