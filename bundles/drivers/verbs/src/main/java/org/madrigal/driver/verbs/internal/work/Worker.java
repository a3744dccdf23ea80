package org.madrigal.driver.verbs.internal.work;

import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that repeats one step until it is stopped. If the step fails, the device is lost. */
public final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final Thread thread;

    /** Waits for something to do, and does it. */
    public interface Step {
        void take() throws IOException, InterruptedException;
    }

    private Worker(Thread thread) {
        this.thread = thread;
    }

    public static Worker start(String name, Mailbox mailbox, Step step) {
        var thread = new Thread(() -> repeat(step, mailbox), "madrigal-" + name);
        thread.setDaemon(true);
        thread.start();
        return new Worker(thread);
    }

    /** Returns once the thread has ended, so that what it used can be freed. The argument ends a wait in native code. */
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

    private static void repeat(Step step, Mailbox mailbox) {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                step.take();
            }
        } catch (InterruptedException e) {
            LOG.trace("Stopped while it waited");
        } catch (IOException e) {
            mailbox.lost(e);
        } catch (RuntimeException | Error e) {
            LOG.error("A thread of the verbs driver failed", e);
            mailbox.lost(new IOException(e.toString(), e));
        }
    }
}
