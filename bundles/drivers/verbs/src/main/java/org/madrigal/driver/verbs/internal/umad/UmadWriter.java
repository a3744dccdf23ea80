package org.madrigal.driver.verbs.internal.umad;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.madrigal.api.driver.Outbound;
import org.madrigal.driver.jnr.internal.LibC;
import org.madrigal.driver.jnr.internal.Native;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.work.DriverThread;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** Writes a queue pair's sends, on a thread of its own: a write can wait for firmware, or for a RoCE peer's address. */
final class UmadWriter implements AutoCloseable {
    /** How often the kernel resends unacknowledged RMPP segments. It never resends a fully acknowledged request. */
    private static final int RMPP_RETRIES = 7;

    private static final int REMEMBERED_IDS = 4096;

    private final Umad umad;
    private final KernelQueuePair.RefusalCause refusalCause;
    private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    private final Memory packet = new Memory(UmadHeader.SIZE + Mad.SIZE);
    private final long[] recentIds = new long[REMEMBERED_IDS];
    private final DriverThread worker;
    private long written;

    UmadWriter(Umad umad, KernelQueuePair.RefusalCause refusalCause) {
        this.umad = umad;
        this.refusalCause = refusalCause;
        worker = DriverThread.start(umad.threadName("writer"), umad.loopQueue(), () -> write(jobs.take()));
    }

    /** Called on the loop. The queue needs no limit, since the core never exceeds the send queue's depth. */
    void add(Outbound send, Registration sender) {
        // Rounded up, since with 0 the kernel would await no response.
        long millis = send.responseTimeout().plusNanos(999_999).toMillis();
        jobs.add(new Job(send, sender, send.mad(), send.destination(), (int) Math.min(millis, Integer.MAX_VALUE)));
    }

    private void write(Job job) {
        int errno;
        if (job.mad.length() <= Mad.SIZE) {
            errno = write(job, packet);
        } else {
            try (var large = new Memory(UmadHeader.SIZE + job.mad.length())) {
                errno = write(job, large);
            }
        }
        if (errno == 0) {
            recentIds[(int) (written++ % REMEMBERED_IDS)] = job.mad.transactionId();
            umad.loopQueue().post(job.send::sent);
        } else {
            umad.loopQueue().post(refusal(job, errno));
        }
    }

    private int write(Job job, Memory message) {
        UmadHeader.write(message.bytes(), job.to);
        job.mad.writeTo(message.bytes().clear().position(UmadHeader.SIZE));
        int retries = job.mad.isRmpp() ? RMPP_RETRIES : 0;
        int result = umad.library()
                .umad_send(
                        job.sender.fd(),
                        job.sender.id(),
                        message.bytes().clear(),
                        job.mad.length(),
                        job.millis,
                        retries);
        return result == 0 ? 0 : Native.errno();
    }

    /** The kernel returns EINVAL both for a bad address and for a transaction ID whose earlier send is outstanding. */
    private Runnable refusal(Job job, int errno) {
        boolean isRepeat = errno == Constants.EINVAL && wasWritten(job.mad.transactionId());
        if (isRepeat && (job.millis > 0 || job.mad.isResponse())) {
            // The earlier copy is still outstanding, so this retry counts as sent.
            return () -> {
                umad.host().get().dropped("still-being-sent");
                job.send.sent();
            };
        }
        return () -> {
            Optional<String> cause = isRepeat
                    ? Optional.of("an earlier send with the same transaction ID has not left yet")
                    : refusalCause.of(job.mad, errno);
            job.send.failed(new IOException("the kernel refused to send it (" + LibC.C.strerror(errno) + ")"
                    + cause.map(text -> ": " + text).orElse("")));
        };
    }

    private boolean wasWritten(long id) {
        return Arrays.stream(recentIds).limit(written).anyMatch(recent -> recent == id);
    }

    @Override
    public void close() {
        worker.stop();
        packet.close();
    }

    private record Job(Outbound send, Registration sender, Mad mad, Address to, int millis) {}
}
