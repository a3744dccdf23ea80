package org.madrigal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Snooper;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/** A class of one's own, with a key in its header and one in an attribute. */
class TypedExchangesTest {
    private static final long HEADER_KEY = 0x5ec2e7_5ec2e7_01L;
    private static final long FIELD_KEY = 0x7e2ce5_7e2ce5L;
    private static final ClassFormat VAULT = ClassFormat.of("Vault", MadClass.vendor(0x39, 0x02CAFE))
            .withKeyAt(40)
            .withDataAt(48);

    static final class Small extends Attribute<Small> {
        static final Layout<Small> LAYOUT = new Layout<>();
        static final IntField<Small> NUMBER = LAYOUT.number("Number", 16);
        static final LongField<Small> KEY = LAYOUT.key("Combination", 48);
        static final AttributeType<Small> TYPE = LAYOUT.build("Small", VAULT, 0x10, 8, Small::new);

        Small(Contents<Small> contents) {
            super(contents);
        }
    }

    static final class Large extends Attribute<Large> {
        static final Layout<Large> LAYOUT = new Layout<>();
        static final Field<Large, String> TEXT = LAYOUT.text("Text", 1000);
        static final AttributeType<Large> TYPE = LAYOUT.build("Large", VAULT, 0x11, 1000, Large::new);

        Large(Contents<Large> contents) {
            super(contents);
        }
    }

    private final List<Long> keys = new ArrayList<>();
    private final List<Small> told = new ArrayList<>();
    private final List<String> snooped = new ArrayList<>();

    private final MadAgent agent = () -> Routes.of(VAULT.madClass())
            .onSet(Large.TYPE, exchange -> {
                keys.add(VAULT.key(exchange.request()));
                exchange.reply(
                        small(exchange.argument(Large.TYPE).get(Large.TEXT).length()));
            })
            .onGet(Large.TYPE, exchange -> exchange.reply(Large.TYPE.zero().with(Large.TEXT, "x".repeat(1000))))
            .onGet(
                    Small.TYPE,
                    exchange -> exchange.replyTable(
                            Small.TYPE,
                            IntStream.range(0, (int) exchange.request().modifier())
                                    .mapToObj(TypedExchangesTest::small)
                                    .toList()))
            .onSet(Small.TYPE, exchange -> exchange.reply(exchange.argument(Small.TYPE)))
            .on(Method.SEND, Small.TYPE.id(), exchange -> told.add(exchange.argument(Small.TYPE)));

    private final Snooper snooper = packet ->
            snooped.add(packet.mad().headers().toHex() + packet.mad().data().toHex());

    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", agent, snooper);

    private final Lid far = fabric.lid("host-00007");

    @Test
    void aLargeSetGoesByRmppWithItsKeyAndIsAnsweredByAnotherType() {
        Request<Small> set = Request.set(Large.TYPE.zero().with(Large.TEXT, "y".repeat(999)))
                .key(HEADER_KEY)
                .answeredBy(Small.TYPE);

        assertThat(fabric.call(set.to(far))).isEqualTo(small(999));
        assertThat(keys).containsExactly(HEADER_KEY);
    }

    @Test
    void aLargeReplyComesByRmpp() {
        assertThat(fabric.call(Request.get(Large.TYPE).to(far)).get(Large.TEXT)).hasSize(1000);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 26, 5000})
    void aTableComesWhole(int size) {
        List<Small> table = fabric.call(Request.get(Small.TYPE)
                .modifier(size)
                .answeredByTable(Small.TYPE)
                .to(far));

        assertThat(table)
                .isEqualTo(IntStream.range(0, size)
                        .mapToObj(TypedExchangesTest::small)
                        .toList());
    }

    @Test
    void aOneWaySendIsSentOnceWhateverItsTimeoutAndFailsWhereItCannotLeave() {
        Request<Boolean> send = Request.of(Method.SEND, small(7)).oneWay().within(Duration.ofSeconds(1));

        assertThat(fabric.call(send.to(far))).isTrue();
        fabric.advance(Duration.ofSeconds(10));

        assertThat(told).containsExactly(small(7));
        assertThatThrownBy(() -> fabric.call(send)).hasMessageContaining("it has no destination");
    }

    @Test
    void publishedKeysAreBlankedInPacketsSegmentsAndTablesAlsoOnceTheTypesHaveGone() {
        exchangeKeys();
        assertThat(snooped).anyMatch(bytes -> bytes.contains("5ec2e7")).anyMatch(bytes -> bytes.contains("7e2ce5"));

        AttributeTypes types = () -> List.of(Small.TYPE, Large.TYPE);
        fabric.deploy(types).close();
        snooped.clear();
        exchangeKeys();

        assertThat(snooped).noneMatch(bytes -> bytes.contains("5ec2e7") || bytes.contains("7e2ce5"));
        assertThat(snooped)
                .as("what is no key")
                .anyMatch(bytes -> bytes.contains("0000abcd000000"))
                .anyMatch(bytes -> bytes.contains("79".repeat(216)));
    }

    private void exchangeKeys() {
        assertThat(fabric.call(Request.set(small(0xabcd)).key(HEADER_KEY).to(far))
                        .get(Small.KEY))
                .isEqualTo(FIELD_KEY);
        fabric.call(Request.set(Large.TYPE.zero().with(Large.TEXT, "y".repeat(999)))
                .key(HEADER_KEY)
                .to(far)
                .decoding(response -> true));
        fabric.call(Request.get(Small.TYPE)
                .modifier(100)
                .answeredByTable(Small.TYPE)
                .to(far));
        fabric.settle();
        // The reply to Large is a Small, which its attribute ID does not say.
        snooped.removeIf(bytes -> bytes.startsWith("01390181") && bytes.startsWith("0011", 32));
    }

    private static Small small(int number) {
        return Small.TYPE.zero().with(Small.NUMBER, number).with(Small.KEY, FIELD_KEY);
    }
}
