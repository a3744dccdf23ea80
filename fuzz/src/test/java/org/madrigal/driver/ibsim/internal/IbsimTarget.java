package org.madrigal.driver.ibsim.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.api.Received;
import org.madrigal.fuzz.Target;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/** A datagram from ibsim is always a packet, and what is sent to it comes back as it went. */
public final class IbsimTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        return Stream.of(MadClass.DIRECTED_SMP, MadClass.PM, MadClass.SA)
                .map(madClass ->
                        datagram(Mad.builder(madClass, Method.GET, 1).build()).array())
                .toList();
    }

    @Override
    public void run(byte[] input) {
        Received received = Packets.read(ByteBuffer.wrap(Arrays.copyOf(input, Packets.SIZE)), 1);
        assertThat(received.mad().length()).isLessThanOrEqualTo(Mad.SIZE);
        assertThat(Packets.mad(datagram(received.mad()).flip()))
                .isEqualTo(received.mad().toPacket());
    }

    private static ByteBuffer datagram(Mad mad) {
        ByteBuffer packet = ByteBuffer.allocate(Packets.SIZE);
        Packets.write(packet, mad, Address.gsi(Lid.of(1)));
        return packet;
    }
}
