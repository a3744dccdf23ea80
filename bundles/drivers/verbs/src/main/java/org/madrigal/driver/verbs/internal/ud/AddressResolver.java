package org.madrigal.driver.verbs.internal.ud;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.madrigal.driver.jnr.internal.LibC;
import org.madrigal.driver.jnr.internal.Native;
import org.madrigal.driver.verbs.internal.abi.LibVerbs;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.work.DriverThread;
import org.madrigal.driver.verbs.internal.work.LoopQueue;
import org.madrigal.wire.Address;

/**
 * Creates address handles off the event loop. On RoCE that takes a second for an absent peer, so a thread is added
 * whenever all are busy.
 */
final class AddressResolver implements AddressHandles.Source {
    static final int MOST_THREADS = 16;

    private final LibVerbs library;
    private final long protectionDomain;
    private final PortName port;
    private final LoopQueue loopQueue;
    private final BlockingQueue<Runnable> jobs = new LinkedBlockingQueue<>();
    private final List<DriverThread> workers = new ArrayList<>();
    private final Set<Long> alive = ConcurrentHashMap.newKeySet();
    private int unfinished;

    AddressResolver(LibVerbs library, long protectionDomain, PortName port, LoopQueue loopQueue) {
        this.library = library;
        this.protectionDomain = protectionDomain;
        this.port = port;
        this.loopQueue = loopQueue;
    }

    @Override
    public void create(Address path, LongConsumer made, Consumer<IOException> failed) {
        if (++unfinished > workers.size() && workers.size() < MOST_THREADS) {
            workers.add(DriverThread.start(
                    port + "-resolver", loopQueue, () -> jobs.take().run()));
        }
        jobs.add(() -> {
            long handle = library.ibv_create_ah(protectionDomain, AddressAttributes.attributes(path, port.number()));
            int errno = Native.errno();
            if (handle != 0) {
                alive.add(handle);
            }
            loopQueue.post(() -> {
                unfinished--;
                if (handle != 0) {
                    made.accept(handle);
                } else {
                    failed.accept(new IOException(port + " finds no way there (" + LibC.C.strerror(errno) + ")"));
                }
            });
        });
    }

    @Override
    public void destroy(long handle) {
        alive.remove(handle);
        library.ibv_destroy_ah(handle);
    }

    /** Destroys the remaining handles, including those that the loop has not yet received. */
    @Override
    public void close() {
        jobs.clear();
        workers.forEach(DriverThread::stop);
        alive.forEach(library::ibv_destroy_ah);
    }
}
