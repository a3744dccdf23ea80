package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.Received;
import org.madrigal.testsupport.SharedFolder;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Payload;

/**
 * Takes one part in transfers that were recorded between two agents of Linux 6.1, is fed the other's packets, and must
 * send the very bytes that the kernel sent, at the same points.
 */
class KernelCapturesTest extends Bench {
    /** Ethernet, IPv6, UDP, BTH and DETH. */
    private static final int MAD_OFFSET = 14 + 40 + 8 + 12 + 8;

    private static final int SOURCE_MAC_END = 11;

    @ParameterizedTest
    @CsvSource({"rmpp-5k, 5000", "rmpp-30k, 30000", "rmpp-5k-double-sided, 5000", "rmpp-5k-sa-class, 5000"})
    void theRequesterSendsWhatTheKernelSent(String name, int length) throws IOException {
        List<Frame> frames = read(name);
        near.send(assemble(frames, true, length), far.address, 1000, 0);

        replay(frames, true);

        assertThat(near.outcomes).containsExactly("acknowledged");
        assertThat(near.delivered)
                .extracting(Received::mad)
                .isEqualTo(name.contains("double") ? List.of(assemble(frames, false, length)) : List.of());
    }

    @ParameterizedTest
    @CsvSource({"rmpp-5k, 5000", "rmpp-30k, 30000", "rmpp-5k-double-sided, 5000", "rmpp-5k-sa-class, 5000"})
    void theResponderSendsWhatTheKernelSent(String name, int length) throws IOException {
        List<Frame> frames = read(name);
        if (name.contains("double")) {
            near.agent = request -> near.send(assemble(frames, false, length), far.address, 0, 0);
        }

        replay(frames, false);

        assertThat(near.delivered).extracting(Received::mad).containsExactly(assemble(frames, true, length));
        assertThat(near.outcomes).isEqualTo(name.contains("double") ? List.of("acknowledged") : List.of());
    }

    private void replay(List<Frame> frames, boolean asRequester) {
        int ours = 0;
        for (Frame frame : frames) {
            if (frame.fromRequester == asRequester) {
                assertThat(near.sent).hasSizeGreaterThan(ours);
                assertThat(hex(near.sent.get(ours++))).isEqualTo(hex(frame.mad));
            } else {
                // Only the response may be ahead: an agent answers at once, and Linux's took longer than the turn's
                // ACK.
                if (frame.mad.get(Header.RMPP_SEGMENT) != 0) {
                    assertThat(near.sent).hasSize(ours);
                }
                near.receive(frame.mad, far.address);
            }
        }
        assertThat(near.sent).hasSize(ours);
    }

    private static Mad assemble(List<Frame> frames, boolean ofRequester, int length) {
        List<Mad> segments = frames.stream()
                .filter(frame -> frame.fromRequester == ofRequester && frame.mad.get(Header.RMPP_TYPE) == 1)
                .map(Frame::mad)
                .toList();
        Mad first = segments.get(0);
        // The recorded program counted its bytes from offset 40, which in the SA class is within the headers.
        int data = length + 40 - first.madClass().headerLength();
        Payload all = Payload.join(segments.stream().map(Mad::data).toList());
        return first.toBuilder().rmpp(true).data(all.slice(0, data)).build();
    }

    private static String hex(Mad packet) {
        return packet.headers().toHex() + " " + packet.data().toHex();
    }

    /** The packets that have the Active flag. */
    private static List<Frame> read(String name) throws IOException {
        Path file = SharedFolder.file("captures/" + name + ".pcap");
        ByteBuffer pcap = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        List<Frame> frames = new ArrayList<>();
        for (int at = 24; at < pcap.limit(); at += 16 + pcap.getInt(at + 8)) {
            Mad mad = Mad.read(pcap.slice(at + 16 + MAD_OFFSET, Mad.SIZE));
            if (mad.isRmpp()) {
                frames.add(new Frame(pcap.get(at + 16 + SOURCE_MAC_END) == 1, mad));
            }
        }
        return frames;
    }

    private record Frame(boolean fromRequester, Mad mad) {}
}
