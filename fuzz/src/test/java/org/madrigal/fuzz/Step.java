package org.madrigal.fuzz;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.madrigal.api.Received;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/**
 * One packet of an input, and how it arrives. Steps have one size, so that a changed byte moves no other.
 *
 * @param ask the request that the port sends first, counted from 1, or 0 for none
 * @param pause n to let 2 to the n milliseconds pass afterwards, or 0 for none
 */
record Step(int flags, int sourceLid, int entryPort, int ask, int pause, Mad mad) {
    static final int AT_SWITCH = 1;
    static final int WRONG_QUEUE_PAIR = 2;

    /** Takes the transaction ID of the port's last request in the class, which the fuzzer could not guess. */
    static final int ANSWERS = 4;

    /** Comes from a queue pair that does not exist, so that no real node refuses the transfer that answers it. */
    static final int FROM_NOWHERE = 8;

    static final int GLOBAL = 16;

    private static final int SIZE = 5 + Mad.SIZE;
    private static final int LONGEST_PAUSE = 16;

    static Step of(int flags, Mad mad) {
        return new Step(flags, PacketTarget.PEER, 1, 0, 0, mad);
    }

    static List<Step> decode(byte[] input) {
        List<Step> steps = new ArrayList<>();
        for (int at = 0; at < input.length; at += SIZE) {
            var bytes = ByteBuffer.wrap(Arrays.copyOfRange(input, at, at + SIZE));
            steps.add(new Step(bytes.get(), bytes.get(), bytes.get(), bytes.get(), bytes.get(), Mad.read(bytes)));
        }
        return steps;
    }

    static byte[] encode(List<Step> steps) {
        var input = new ByteArrayOutputStream();
        for (Step step : steps) {
            var bytes = ByteBuffer.allocate(SIZE);
            List.of(step.flags, step.sourceLid, step.entryPort, step.ask, step.pause)
                    .forEach(value -> bytes.put(value.byteValue()));
            step.mad.toPacket().writeTo(bytes);
            input.writeBytes(bytes.array());
        }
        return input.toByteArray();
    }

    Step asking(int request) {
        return new Step(flags, sourceLid, entryPort, request, pause, mad);
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    Duration waitAfter() {
        return pause <= 0 ? Duration.ZERO : Duration.ofMillis(1L << Math.min(pause, LONGEST_PAUSE));
    }

    /** A negative source stands for the top of the LID space, which is multicast or permissive. */
    Received arrival(Mad packet) {
        Lid lid = Lid.of(sourceLid & 0xFFFF);
        boolean smi = packet.madClass().isSmp() != has(WRONG_QUEUE_PAIR);
        Address source = smi ? Address.smi(lid) : Address.gsi(lid);
        if (!smi && has(FROM_NOWHERE)) {
            source = source.withQueuePair(77, Address.GSI_Q_KEY);
        }
        if (!smi && has(GLOBAL)) {
            source = source.withGrh(Grh.to(new Gid(Gid.LINK_LOCAL_PREFIX, sourceLid)));
        }
        return Received.of(packet, source, smi ? 0 : 1, has(AT_SWITCH) ? 1 + (~entryPort & 1) : 1);
    }
}
