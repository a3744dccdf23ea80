package org.madrigal.wire.smp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Payload;

class AttributesTest {
    static List<AttributeType<?>> types() {
        return List.of(
                NodeDescription.TYPE,
                NodeInfo.TYPE,
                PortInfo.TYPE,
                SwitchInfo.TYPE,
                MlnxExtPortInfo.TYPE,
                SmInfo.TYPE,
                GuidInfo.TYPE,
                PKeyTable.TYPE,
                SlToVlTable.TYPE,
                VlArbitrationTable.TYPE,
                LinearForwardingTable.TYPE,
                MulticastForwardingTable.TYPE,
                Notice.TYPE,
                Notice.LinkChange.TYPE,
                Notice.LocalChange.TYPE,
                Notice.BadMKey.TYPE);
    }

    @ParameterizedTest
    @MethodSource("types")
    <A extends Attribute<A>> void anyBytesCanBeReadPrintedAndCopiedFieldByField(AttributeType<A> type) {
        var random = new Random(type.id());
        for (int round = 0; round < 100; round++) {
            byte[] bytes = new byte[type.size()];
            random.nextBytes(bytes);
            A read = type.decode(Payload.wrap(bytes));

            Attribute.Builder<A> copy = type.builder();
            type.fields().forEach(field -> copy(field, read, copy));

            assertThat(read.toPayload().toByteArray()).isEqualTo(bytes);
            assertThat(texts(copy.build())).isEqualTo(texts(read));
        }
    }

    static Stream<Arguments> offsets() {
        Lid last = Lid.of(49151);
        return Stream.of(
                at(NodeInfo.TYPE, NodeInfo.NUM_PORTS, 200, 3, "c8"),
                at(NodeInfo.TYPE, NodeInfo.PORT_GUID, Guid.of(-2), 20, "fffffffffffffffe"),
                at(NodeInfo.TYPE, NodeInfo.LOCAL_PORT, 200, 36, "c8"),
                at(PortInfo.TYPE, PortInfo.LID, last, 16, "bfff"),
                at(PortInfo.TYPE, PortInfo.CAPABILITY_MASK, 0x8000_C002L, 20, "8000c002"),
                at(PortInfo.TYPE, PortInfo.LOCAL_PORT, 200, 28, "c8"),
                at(PortInfo.TYPE, PortInfo.LINK_WIDTH_ACTIVE, 16, 31, "10"),
                at(PortInfo.TYPE, PortInfo.STATE, 4, 32, "04"),
                at(PortInfo.TYPE, PortInfo.PHYSICAL_STATE, 5, 33, "50"),
                at(PortInfo.TYPE, PortInfo.LMC, 7, 34, "07"),
                at(PortInfo.TYPE, PortInfo.LINK_SPEED_ACTIVE, 4, 35, "40"),
                at(PortInfo.TYPE, PortInfo.CLIENT_REREGISTER, 1, 51, "80"),
                at(PortInfo.TYPE, PortInfo.LINK_SPEED_EXT2_ACTIVE, 3, 56, "60"),
                at(PortInfo.TYPE, PortInfo.CAPABILITY_MASK2, 0x800, 60, "0800"),
                at(PortInfo.TYPE, PortInfo.LINK_SPEED_EXT_ACTIVE, 8, 62, "80"),
                at(PortInfo.TYPE, PortInfo.LINK_SPEED_EXT_ENABLED, 31, 63, "1f"),
                at(SwitchInfo.TYPE, SwitchInfo.LINEAR_FDB_TOP, 49151, 6, "bfff"),
                at(SwitchInfo.TYPE, SwitchInfo.PORT_STATE_CHANGE, 1, 11, "04"),
                at(SwitchInfo.TYPE, SwitchInfo.ENHANCED_PORT0, 1, 16, "08"),
                at(SwitchInfo.TYPE, SwitchInfo.MULTICAST_FDB_TOP, 0xC001, 18, "c001"),
                at(MlnxExtPortInfo.TYPE, MlnxExtPortInfo.LINK_SPEED_ACTIVE, 1, 15, "01"),
                at(SmInfo.TYPE, SmInfo.PRIORITY, 15, 20, "f0"),
                at(GuidInfo.TYPE, GuidInfo.guid(7), Guid.of(1), 56, "0000000000000001"),
                at(PKeyTable.TYPE, PKeyTable.pKey(31), 0x8001, 62, "8001"),
                at(SlToVlTable.TYPE, SlToVlTable.lane(2), 7, 1, "70"),
                at(VlArbitrationTable.TYPE, VlArbitrationTable.lane(1), 14, 2, "0e"),
                at(VlArbitrationTable.TYPE, VlArbitrationTable.weight(1), 255, 3, "ff"),
                at(LinearForwardingTable.TYPE, LinearForwardingTable.port(63), 0x81, 63, "81"),
                at(MulticastForwardingTable.TYPE, MulticastForwardingTable.portMask(1), 0x8002, 2, "8002"),
                // A trap's details start at byte 10 of its notice.
                at(Notice.LocalChange.TYPE, Notice.LocalChange.LID, last, 12 - 10, "bfff"),
                at(Notice.LocalChange.TYPE, Notice.LocalChange.CAPABILITY_MASK, 2L, 16 - 10, "00000002"),
                at(Notice.BadMKey.TYPE, Notice.BadMKey.M_KEY, -1L, 24 - 10, "ffffffffffffffff"));
    }

    @ParameterizedTest
    @MethodSource("offsets")
    <A extends Attribute<A>, T> void aFieldLiesWhereOtherImplementationsHaveIt(
            AttributeType<A> type, Field<A, T> field, T value, String bytes) {
        assertThat(type.zero().with(field, value).toPayload().toHex()).isEqualTo(bytes);
        assertThat(type.decode(Payload.wrap(HexFormat.of().parseHex(bytes))).get(field))
                .isEqualTo(value);
    }

    @Test
    void aLinkChangeIsAnUrgentGenericNoticeFromASwitch() {
        Notice notice = Notice.linkChange(Lid.of(49151));

        assertThat(notice.toPayload().toHex())
                .isEqualTo("81000002" + "0080" + "bfff" + "0000" + "bfff" + "00".repeat(52));
        assertThat(notice.isTrap(128)).isTrue();
        assertThat(notice.with(Notice.IS_GENERIC, 0).isTrap(128)).isFalse();
    }

    @Test
    void keysStayOutOfTheText() {
        Notice.BadMKey details = Notice.BadMKey.TYPE.zero().with(Notice.BadMKey.M_KEY, 0x5EC2E7L);

        assertThat(List.of(
                        details,
                        Notice.generic(Notice.SECURITY, NodeType.CA, 256, Lid.of(1), details),
                        PortInfo.TYPE.zero().with(PortInfo.M_KEY, 0x5EC2E7L),
                        SmInfo.TYPE.zero().with(SmInfo.SM_KEY, 0x5EC2E7L)))
                .noneMatch(attribute -> attribute.toString().contains("5ec2e7"));
    }

    @Test
    void aDescriptionHasUpTo64BytesAndEndsAtTheFirstNul() {
        assertThat(NodeDescription.of("A".repeat(64)).text()).isEqualTo("A".repeat(64));
        assertThat(NodeDescription.of("o0001 HCA-1\0stale").text()).isEqualTo("o0001 HCA-1");
        assertThatThrownBy(() -> NodeDescription.of("é".repeat(33))).hasMessageContaining("not 66");
    }

    @Test
    void aDescriptionKeepsItsBytesAndShowsOnlyWhatIsSafe() {
        NodeDescription malformed = NodeDescription.of(Payload.wrap(new byte[] {'a', (byte) 0xFF, 'b'}));

        assertThat(malformed.raw().toHex()).isEqualTo("61ff62");
        assertThat(malformed.text()).isEqualTo("a b");
        assertThat(NodeDescription.of("a \"b\" \\c Zürich 計算").text()).isEqualTo("a \"b\" \\c Zürich 計算");
        assertThat(NodeDescription.of("a\033[2J\nb" + (char) 0x202E + "c").text())
                .isEqualTo("a [2J b c");
    }

    private static <A extends Attribute<A>, T> Arguments at(
            AttributeType<A> type, Field<A, T> field, T value, int offset, String hex) {
        return Arguments.of(
                type, field, value, "00".repeat(offset) + hex + "00".repeat(type.size() - offset - hex.length() / 2));
    }

    private static <A extends Attribute<A>, T> void copy(Field<A, T> field, A from, Attribute.Builder<A> to) {
        to.set(field, from.get(field));
    }

    private static <A extends Attribute<A>> List<Object> texts(A attribute) {
        return attribute.type().fields().stream()
                .map(field -> field.plain(attribute))
                .toList();
    }
}
