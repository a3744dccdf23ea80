package org.madrigal.driver.verbs.internal.umad;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/** QP0 or QP1. The kernel steps directed routes, does RMPP, and matches and times responses. */
public final class KernelQueuePair implements DriverQueuePair {
    private static final int RESPONSE_BIT = 0x80;

    private final int number;
    private final DestinationCheck destinationCheck;
    private final Registrations registrations;
    private final UmadWriter writer;

    /** Checks a send's destination before the send goes to the kernel. */
    public interface DestinationCheck {
        /** Runs {@code write} on the loop, now or later, or else fails the send. */
        void checkThenWrite(Outbound send, Runnable write);
    }

    /** Explains an error of the kernel's, which is mostly a bare EINVAL. */
    public interface RefusalCause {
        /** Called on the loop. Empty where nothing more is known. */
        Optional<String> of(Mad mad, int errno);
    }

    public KernelQueuePair(Umad umad, DestinationCheck destinationCheck, RefusalCause refusalCause) throws IOException {
        this.destinationCheck = destinationCheck;
        number = umad.qp();
        registrations = new Registrations(umad);
        writer = new UmadWriter(umad, refusalCause);
    }

    /** Registers a sender of the class, which shows whether the kernel has this queue pair. */
    void probe(MadClass madClass) throws IOException {
        registrations.sender(madClass);
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public Set<Offload> offloads() {
        return EnumSet.allOf(Offload.class);
    }

    public void listen(MadClass madClass, Method method) throws IOException {
        registrations.listener(madClass, method);
    }

    @Override
    public void send(Outbound send) {
        try {
            check(send.mad(), send.destination());
            Registration sender = senderOf(send.mad());
            destinationCheck.checkThenWrite(send, () -> writer.add(send, sender));
        } catch (IOException e) {
            send.failed(e);
        }
    }

    private static void check(Mad mad, Address to) throws IOException {
        if (to.qp() > 1 && to.qKey() != Address.GSI_Q_KEY) {
            throw new IOException("that queue pair has a Q_Key of its own, and Linux sends from QP1 only with the"
                    + " well-known one: send from a further queue pair");
        }
        if (mad.length() > Umad.LONGEST_MESSAGE) {
            throw new IOException("it has " + mad.length() + " bytes, and the limit is 64 MiB");
        }
    }

    /**
     * The registration to send from. The ACKs of an RMPP response carry its method without the response bit, so the
     * kernel routes them as requests. The response must therefore leave from the registration that claims that method:
     * Get's, even when it answers a Set.
     */
    private Registration senderOf(Mad mad) throws IOException {
        int method = mad.method().code();
        return mad.isRmpp() && (method & RESPONSE_BIT) != 0
                ? registrations.listener(mad.madClass(), Method.of(method & ~RESPONSE_BIT))
                : registrations.sender(mad.madClass());
    }

    @Override
    public void close() {
        writer.close();
        registrations.close();
    }
}
