package org.madrigal.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.Request;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.internal.hardware.SmCapability;
import org.madrigal.fuzz.Oracles;
import org.madrigal.fuzz.Target;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

/**
 * What four connections write, in pieces: each is a connection's number, a length of two bytes, and that many bytes. A
 * piece of no length hangs up. Only a ProtocolException may end a connection, and once all have gone nothing is left.
 */
public record GatewayTarget(Path folder) implements Target {
    private static final int CONNECTIONS = 4;
    private static final int PIECE_HEADER = 3;
    private static final MadClass VENDOR = MadClass.vendor(0x33, 0x123456);

    @Override
    public List<byte[]> seeds() {
        Mad get = Mad.builder(VENDOR, Method.GET, 1).build();
        Mad smp = Request.get(NodeInfo.TYPE).to(DirectedRoute.of(1)).mad();
        byte[] withRmpp = Frames.register(VENDOR, 1 << Method.GET.code());
        withRmpp[withRmpp.length - 2] = 1;
        return List.of(
                join(hello(0, ""), piece(0, Frames.call(CallParser.DESCRIBE))),
                join(holdIssm(0), holdIssm(1), piece(0)),
                join(
                        open(0, "", Frames.register(VENDOR, 0)),
                        open(2, "host-00002", Frames.register(VENDOR, 1 << Method.GET.code())),
                        piece(1, Frames.send(get, Lid.of(4), 5)),
                        piece(3, Frames.send(get.response().build(), Lid.of(1), 0)),
                        piece(3, Frames.callWith(CallParser.UNREGISTER, 0))),
                join(
                        open(0, "0x0200000000000020", Frames.register(MadClass.DIRECTED_SMP, 0)),
                        piece(1, Frames.send(smp, Lid.PERMISSIVE, 5)),
                        piece(1, Frames.posted(Frames.send(smp, Lid.PERMISSIVE, 5)))),
                join(
                        open(0, "", withRmpp),
                        piece(
                                1,
                                Frames.send(
                                        get.toBuilder()
                                                .rmpp(true)
                                                .data(Payload.wrap(new byte[300]))
                                                .build(),
                                        Lid.of(1),
                                        5))));
    }

    @Override
    public void run(byte[] input) throws IOException {
        try (TestFabric fabric = TestFabric.open("sim:fat-tree?k=2", new Sma())) {
            var ports = new PortLookup(() -> List.of(fabric.port()));
            var sessions = new Sessions(ports, new Claims((agent, about) -> fabric.deploy(agent, about)::close));
            // The fabric's own manager has set it.
            fabric.port().hardware(SmCapability.class).orElseThrow().setIsSm(false);
            try (var lines = new Lines(folder, sessions, CONNECTIONS)) {
                var pieces = ByteBuffer.wrap(input);
                while (pieces.remaining() >= PIECE_HEADER) {
                    int line = Math.floorMod(pieces.get(), CONNECTIONS);
                    int length = Math.min(pieces.getChar(), pieces.remaining());
                    lines.write(line, pieces.slice(pieces.position(), length));
                    pieces.position(pieces.position() + length);
                    fabric.advance(Duration.ofMillis(2));
                }
            }
            fabric.advance(Duration.ofMinutes(10));

            Oracles.isAtRest(fabric);
            assertThat(fabric.platform().agents()).as("the SMA alone").hasSize(1);
            PortInfo own =
                    fabric.port().hardware(NodeHardware.class).orElseThrow().portInfo(1);
            assertThat(own.get(PortInfo.CAPABILITY_MASK) & PortInfo.IS_SM).isZero();
        }
    }

    private static byte[] hello(int line, String node) {
        return piece(line, Frames.hello(CallParser.VERSION, "tool\0\0" + node + "\0"));
    }

    private static byte[] holdIssm(int line) {
        return join(hello(line, ""), piece(line, Frames.callWith(CallParser.HOLD_ISSM, 1)));
    }

    /** A descriptor's messages on this line, and its calls on the next. */
    private static byte[] open(int line, String node, byte[] registration) {
        return join(
                hello(line, node),
                piece(line, Frames.call(CallParser.OPEN)),
                hello(line + 1, node),
                piece(line + 1, Frames.callWith(CallParser.CONTROL, line / 2 + 1)),
                piece(line + 1, registration));
    }

    private static byte[] piece(int line, byte... bytes) {
        return ByteBuffer.allocate(PIECE_HEADER + bytes.length)
                .put((byte) line)
                .putChar((char) bytes.length)
                .put(bytes)
                .array();
    }

    private static byte[] join(byte[]... pieces) {
        var all = new ByteArrayOutputStream();
        List.of(pieces).forEach(all::writeBytes);
        return all.toByteArray();
    }
}
