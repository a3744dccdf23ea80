package org.madrigal.driver.verbs.internal.work;

import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that repeats one step until it is stopped. If the step fails, the device is lost. */
public final class DriverThread {
    private static final Logger LOG = LoggerFactory.getLogger(DriverThread.class);

    private final Thread thread;

    /** Waits for something to do, and does it. */
    public interface Step {
        void take() throws IOException, InterruptedException;
    }

    private DriverThread(Thread thread) {
        this.thread = thread;
    }

    public static DriverThread start(String name, LoopQueue loopQueue, Step step) {
        var thread = new Thread(() -> repeat(step, loopQueue), "madrigal-" + name);
        thread.setDaemon(true);
        thread.start();
        return new DriverThread(thread);
    }

    /** Returns once the thread has ended, so that its memory can be freed. {@code wake} ends a wait in native code. */
    public void stop(Runnable wake) {
        thread.interrupt();
        wake.run();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public void stop() {
        stop(() -> {});
    }

    private static void repeat(Step step, LoopQueue loopQueue) {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                step.take();
            }
        } catch (InterruptedException e) {
            LOG.trace("Stopped while it waited");
        } catch (IOException e) {
            loopQueue.lost(e);
        } catch (RuntimeException | Error e) {
            LOG.error("A thread of the verbs driver failed", e);
            loopQueue.lost(new IOException(e.toString(), e));
        }
    }
}
