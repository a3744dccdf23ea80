package org.madrigal.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.wire.MadClass;

class CallParserTest {
    final CallParser parser = new CallParser();

    @Property(seed = "1", tries = 100)
    void callsAreTheSameHoweverTheStreamIsCut(@ForAll @IntRange(min = 1, max = 100) int piece) throws Exception {
        ByteBuffer stream = ByteBuffer.allocate(200)
                .put(Frames.hello(1, "opensm\0sim:\0höst 1\0"))
                .put(Frames.call(CallParser.OPEN))
                .put(Frames.register(MadClass.vendor(0x32, 0x1405), 0b110))
                .put(Frames.callWith(CallParser.UNREGISTER, 7))
                .flip();

        List<Call> calls = new ArrayList<>();
        for (int at = 0; at < stream.limit(); at += piece) {
            calls.addAll(parse(stream.slice(at, Math.min(piece, stream.limit() - at))));
        }

        assertThat(calls)
                .containsExactly(
                        new Call.Hello("opensm", 42, "sim:", "höst 1"),
                        new Call.Open(),
                        new Call.Register(new Registration(0x32, 1, 0x1405, 0, BitSet.valueOf(new long[] {0b110}))),
                        new Call.Unregister(7));
        assertThat(parser.held()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "9, 0", "-1, 4", "1, 7", "1, 8193", "2, 1", "4, 0", "5, 23", "7, 63", "7, 67108929", "7, -1"})
    void anUnknownKindOrImpossibleLengthIsRefusedBeforeItsBodyComes(int kind, int length) {
        assertThatThrownBy(() -> parse(ByteBuffer.wrap(Frames.header(kind, length))))
                .isInstanceOf(ProtocolException.class);
    }

    @Test
    void anotherVersionIsNamed() {
        assertThatThrownBy(() -> parse(ByteBuffer.wrap(Frames.hello(3, "anything"))))
                .hasMessageStartingWith("the library speaks version 3 of the protocol and the gateway 2");
    }

    @Test
    void theFirstVersionIsStillServed() throws ProtocolException {
        assertThat(parse(ByteBuffer.wrap(Frames.hello(1, "tool\0\0\0"))))
                .containsExactly(new Call.Hello("tool", 42, "", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a\0b\0", "a\0b\0c", "a\0b\0c\0d", "a\0b\0c\0\0"})
    void aGreetingHasThreeNames(String names) {
        assertThatThrownBy(() -> parse(ByteBuffer.wrap(Frames.hello(1, names)))).isInstanceOf(ProtocolException.class);
    }

    @Test
    void anAnnouncedLengthTakesNoMemory() throws Exception {
        parse(ByteBuffer.wrap(Frames.header(CallParser.SEND, CallParser.LONGEST_MESSAGE)));
        parse(ByteBuffer.allocate(100));

        assertThat(parser.held()).isBetween(100, 200);
    }

    private List<Call> parse(ByteBuffer input) throws ProtocolException {
        List<Call> calls = new ArrayList<>();
        for (Call call = parser.next(input); call != null; call = parser.next(input)) {
            calls.add(call);
        }
        return calls;
    }
}
