package org.madrigal.runtime.internal.hosting;

/**
 * The room in a queue of received messages. It counts their bytes too, since one RMPP message can outweigh a full queue
 * of packets. An empty queue takes a message of any size. Any thread may use it.
 */
public final class Quota {
    public static final int MIB = 64;

    private final int limit;
    private int messages;
    private long held;

    public Quota(int limit) {
        this.limit = limit;
    }

    public synchronized boolean hasRoomFor(int bytes) {
        return messages == 0 || (messages < limit && held + bytes <= MIB << 20);
    }

    /** Returns false when the queue is full, by count or by bytes. */
    public synchronized boolean take(int bytes) {
        if (!hasRoomFor(bytes)) {
            return false;
        }
        messages++;
        held += bytes;
        return true;
    }

    public synchronized void give(int bytes) {
        messages--;
        held -= bytes;
    }

    public synchronized void clear() {
        messages = 0;
        held = 0;
    }
}
