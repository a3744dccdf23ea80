package org.madrigal.driver.verbs.internal.umad;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.madrigal.api.Received;
import org.madrigal.api.driver.PortHost;
import org.madrigal.driver.jnr.internal.LibC;
import org.madrigal.driver.jnr.internal.Poller;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.work.DriverThread;
import org.madrigal.wire.Mad;

/**
 * Reads one descriptor, on a thread of its own. The event loop cannot: the kernel makes even a poll or a non-blocking read
 * wait for as long as a write to the same descriptor does.
 */
final class UmadReader implements AutoCloseable {
    /** Limits the wait of a close under ibsim's preload library, whose poll ignores the wake-up descriptor. */
    private static final int LONGEST_WAIT_MILLIS = 1000;

    private final Umad umad;
    private final int fd;
    private final Poller poller = new Poller();
    private final Memory packet = new Memory(UmadHeader.SIZE + Mad.SIZE);
    private final Memory length = new Memory(Integer.BYTES);
    private final DriverThread worker;

    UmadReader(Umad umad, int fd) throws IOException {
        this.umad = umad;
        this.fd = fd;
        poller.watch(fd, false, -1);
        worker = DriverThread.start(umad.threadName("reader"), umad.loopQueue(), this::readNext);
    }

    private void readNext() throws IOException, InterruptedException {
        int result = read(packet);
        if (result == -Constants.ENOSPC) {
            // The message is still first in the queue, and its length is now known.
            try (var large = new Memory(UmadHeader.SIZE + length.bytes().getInt(0))) {
                result = read(large);
            }
        }
        if (result == -LibC.EAGAIN || result == -LibC.EINTR) {
            poller.awaitUmad(LONGEST_WAIT_MILLIS);
        } else if (result < 0) {
            throw new IOException(umad.port().device() + " was removed or has failed (reading " + umad.node() + ": "
                    + LibC.C.strerror(-result) + ")");
        }
    }

    private int read(Memory into) throws InterruptedException {
        length.bytes().putInt(0, into.bytes().capacity() - UmadHeader.SIZE);
        int result = umad.library().umad_recv(fd, into.address(), length.address(), 0);
        if (result >= 0) {
            Consumer<PortHost> news = decode(
                    into.bytes(),
                    length.bytes().getInt(0),
                    umad.qp(),
                    umad.port().number());
            umad.loopQueue().postWhenThereIsRoom(() -> news.accept(umad.host().get()));
        }
        return result;
    }

    static Consumer<PortHost> decode(ByteBuffer message, int size, int qp, int port) {
        if (size > Umad.LONGEST_MESSAGE) {
            return host -> host.dropped("rmpp-too-long");
        }
        Mad mad;
        try {
            mad = Mad.read(message.slice(UmadHeader.SIZE, size));
        } catch (IllegalArgumentException e) {
            return host -> host.dropped("bad-length");
        }
        if (UmadHeader.status(message) != 0) {
            return mad.isResponse() ? host -> host.dropped("undeliverable") : host -> host.unanswered(mad);
        }
        Received one = Received.of(mad, UmadHeader.source(message), qp, port);
        Received whole = mad.isRmpp() ? one.reassembled() : one;
        return host -> host.received(whole);
    }

    @Override
    public void close() {
        worker.stop(poller::wake);
        poller.close();
        packet.close();
        length.close();
    }
}
