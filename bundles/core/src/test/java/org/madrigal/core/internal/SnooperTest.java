package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.PortInfo;

class SnooperTest {
    private static final long KEY = 0x1122_3344_5566_7788L;

    private final Rig rig = new Rig();
    private final List<Snooper.Packet> seen = new ArrayList<>();

    @BeforeEach
    void snoop() {
        Snooper snooper = seen::add;
        rig.core.whiteboard().addSnooper(snooper, rig.about(snooper));
    }

    @Test
    void aSnooperSeesBothDirectionsAndWhatIsDropped() {
        rig.send(Rig.request());
        rig.answer(rig.driver.last());
        rig.receive(Rig.get().with(Header.BASE_VERSION, 9));

        assertThat(seen)
                .map(packet -> (packet.isOutbound() ? "to " : "from ") + packet.remote() + " "
                        + packet.mad().method())
                .containsExactly("to LID 12 Get", "from LID 12 GetResp", "from LID 12 Get");
    }

    @Test
    void keysGoOnTheWireButNeverToASnooper() {
        Payload keys = Payload.wrap(ByteBuffer.allocate(64).putLong(20, KEY).array());
        rig.send(Request.set(PortInfo.TYPE.zero().with(PortInfo.M_KEY, KEY)).key(KEY));
        rig.send(
                Request.of(Mad.builder(MadClass.SA, Method.SET, 0x31).data(keys).build())
                        .key(KEY)
                        .to(Rig.PEER));
        Payload badKeyTrap = Payload.wrap(ByteBuffer.allocate(64)
                .putShort(4, (short) 256)
                .putLong(24, KEY)
                .array());
        rig.receive(Mad.builder(MadClass.SMP, Method.TRAP, 2).data(badKeyTrap).build());

        assertThat(rig.driver.mads()).map(SnooperTest::hex).allMatch(hex -> hex.contains("1122334455667788"));
        assertThat(seen).hasSize(3).map(packet -> hex(packet.mad())).noneMatch(hex -> hex.contains("11223344"));
    }

    @Test
    void aSnooperThatFallsBehindLosesItsCopiesAndNoTraffic() {
        var handled = new AtomicInteger();
        rig.deploy(
                Rig.serving(exchange -> {
                    // Keeps the loop in one turn, so that the snooper's thread does not run.
                    if (handled.incrementAndGet() < 70_000) {
                        rig.driver.host.received(exchange.received());
                    }
                }),
                Serves.NON_BLOCKING,
                true);

        rig.receive(Rig.get());

        assertThat(handled).hasValue(70_000);
        assertThat(seen).hasSize(65_536);
        assertThat(rig.drops()).containsOnly(entry("snooper-queue-full", 70_000L - 65_536));
    }

    private static String hex(Mad mad) {
        return mad.headers().toHex() + mad.data().toHex();
    }
}
