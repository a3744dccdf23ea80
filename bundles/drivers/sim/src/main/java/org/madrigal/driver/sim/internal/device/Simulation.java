package org.madrigal.driver.sim.internal.device;

import org.madrigal.api.driver.EventLoop;
import org.madrigal.driver.sim.internal.hardware.Fabric;
import org.madrigal.driver.sim.internal.manager.BuiltInSm;
import org.madrigal.driver.sim.internal.manager.LinkTraining;
import org.madrigal.driver.sim.internal.transport.DeliveryQueue;
import org.madrigal.driver.sim.internal.transport.FaultInjector;
import org.madrigal.driver.sim.internal.transport.Transport;
import org.madrigal.driver.sim.internal.transport.Vl15Buffers;

/** The parts of one simulated subnet. This object's monitor is the lock that guards all of them. */
final class Simulation {
    final Fabric fabric;
    final BuiltInSm manager;
    final LinkTraining links;
    final Vl15Buffers vl15;
    final DeliveryQueue deliveries;
    final FaultInjector injector;
    final Transport transport;

    private final EventLoop loop;
    private boolean closed;

    Simulation(Fabric fabric, EventLoop loop, long seed, int vl15Capacity) {
        this.fabric = fabric;
        this.loop = loop;
        manager = new BuiltInSm(fabric);
        links = new LinkTraining(manager);
        vl15 = new Vl15Buffers(vl15Capacity, loop);
        deliveries = new DeliveryQueue(new LockingLoop(), vl15);
        injector = new FaultInjector(seed, deliveries);
        transport = new Transport(fabric, injector);
    }

    long nanoTime() {
        return loop.nanoTime();
    }

    /** Queues a call into the core, which takes calls only on its loop. The call runs without the lock. */
    void tellCore(Runnable call) {
        if (isOpen()) {
            loop.execute(() -> {
                if (isOpen()) {
                    call.run();
                }
            });
        }
    }

    synchronized void close() {
        closed = true;
        deliveries.clear();
    }

    private synchronized boolean isOpen() {
        return !closed;
    }

    private synchronized void runLocked(Runnable task) {
        if (!closed) {
            task.run();
        }
    }

    /** The event loop as the inner packages get it: their tasks run under the lock, and not at all after the close. */
    private final class LockingLoop implements EventLoop {
        @Override
        public long nanoTime() {
            return loop.nanoTime();
        }

        @Override
        public EventLoop.Timer schedule(long delayNanos, Runnable task) {
            return loop.schedule(delayNanos, () -> runLocked(task));
        }

        @Override
        public void execute(Runnable task) {
            loop.execute(() -> runLocked(task));
        }
    }
}
