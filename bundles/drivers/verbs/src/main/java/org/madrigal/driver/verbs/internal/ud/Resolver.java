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
import org.madrigal.driver.verbs.internal.work.Mailbox;
import org.madrigal.driver.verbs.internal.work.Worker;
import org.madrigal.wire.Address;

/**
 * Makes address handles off the event loop. On RoCE that takes a second for a peer that is not there, so a thread is added
 * whenever all are busy.
 */
final class Resolver implements AddressHandles.Source {
    static final int MOST_THREADS = 16;

    private final LibVerbs library;
    private final long protectionDomain;
    private final PortName port;
    private final Mailbox mailbox;
    private final BlockingQueue<Runnable> jobs = new LinkedBlockingQueue<>();
    private final List<Worker> workers = new ArrayList<>();
    private final Set<Long> alive = ConcurrentHashMap.newKeySet();
    private int unfinished;

    Resolver(LibVerbs library, long protectionDomain, PortName port, Mailbox mailbox) {
        this.library = library;
        this.protectionDomain = protectionDomain;
        this.port = port;
        this.mailbox = mailbox;
    }

    @Override
    public void create(Address path, LongConsumer made, Consumer<IOException> failed) {
        if (++unfinished > workers.size() && workers.size() < MOST_THREADS) {
            workers.add(
                    Worker.start(port + "-resolver", mailbox, () -> jobs.take().run()));
        }
        jobs.add(() -> {
            long handle = library.ibv_create_ah(protectionDomain, Paths.attributes(path, port.number()));
            int errno = Native.errno();
            if (handle != 0) {
                alive.add(handle);
            }
            mailbox.post(() -> {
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

    /** Destroys the handles that are left, those still on their way to the loop too. */
    @Override
    public void close() {
        jobs.clear();
        workers.forEach(Worker::stop);
        alive.forEach(library::ibv_destroy_ah);
    }
}
