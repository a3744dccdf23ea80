package org.madrigal.wire.sa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.Notice;
import org.madrigal.wire.smp.PortInfo;

class RecordsTest {
    /** A field, with its mask bit and the byte that its top bit lies in, as OpenSM's ib_types.h has them. */
    static Stream<Arguments> places() {
        return Stream.of(
                arguments(
                        NodeRecord.TYPE,
                        "BaseVers 2@4, NodeType 4@6, Guid 7@16, PortGuid 8@24, VendorId 13@41, NodeDesc 14@44"),
                arguments(
                        PortInfoRecord.TYPE,
                        "PortNum 1@2, Options 2@3, Mkey 3@4, CapMask 7@24, LMC 20@38, MtuCap 31@45, SubnetTimeout 45@55"),
                arguments(
                        PortInfoRecord.TYPE,
                        "MaxCreditHint 50@58, LinkSpeedExtEnabled2 51@60, RoundTrip 52@61, CapabilityMask2 53@64"),
                arguments(
                        PortInfoRecord.TYPE,
                        "LinkSpeedExtActive 54@66, LinkSpeedExtSupported 55@66, LinkSpeedExtEnabled 57@67"),
                arguments(SlToVlRecord.TYPE, "LID 0@0, InPort 1@2, OutPort 2@3, SL0 4@8, SL15 4@15"),
                arguments(SwitchInfoRecord.TYPE, "LID 0@0, LinearFdbCap 2@4"),
                arguments(LinearForwardingRecord.TYPE, "LID 0@0, Block 1@2, Port0 3@8, Port63 3@71"),
                arguments(MulticastForwardingRecord.TYPE, "Position 1@2, Block 3@2, PortMask0 5@8"),
                arguments(
                        SmInfoRecord.TYPE,
                        "SmInfoGuid 2@4, SmInfoKey 3@12, SmActivity 4@20, SmPriority 5@24, SmState 6@24"),
                arguments(LinkRecord.TYPE, "FromLID 0@0, FromPort 1@2, ToPort 2@3, ToLID 3@4"),
                arguments(GuidInfoRecord.TYPE, "Block 1@2, GUID0 4@8, GUID7 11@64"),
                arguments(PKeyRecord.TYPE, "Block 1@2, Port 2@4, PKey0 4@8"),
                arguments(VlArbitrationRecord.TYPE, "Port 1@2, Block 2@3, Weight31 4@71"),
                arguments(
                        PathRecord.TYPE,
                        "DGID 2@8, SGID 3@24, DLID 4@40, SLID 5@42, FlowLabel 8@44, HopLimit 9@47, TClass 10@48"),
                arguments(
                        PathRecord.TYPE,
                        "Reversible 11@49, NumbPath 12@49, PKey 13@50, SL 15@53, MTU 17@54, Rate 19@55, PacketLifeTime 21@56"),
                arguments(
                        MultiPathRecord.TYPE,
                        "FlowLabel 2@0, NumbPath 6@5, PKey 7@6, SL 9@9, Rate 13@11, ServiceID8MSB 16@13"),
                arguments(
                        MultiPathRecord.TYPE,
                        "IndependenceSelector 17@14, SGIDCount 19@15, DGIDCount 20@16, ServiceID56LSB 21@17"),
                arguments(
                        McMemberRecord.TYPE,
                        "PortGID 1@16, QKey 2@32, MLID 3@36, MTU 5@38, TClass 6@39, PKey 7@40, Rate 9@42"),
                arguments(
                        McMemberRecord.TYPE, "SL 12@44, HopLimit 14@47, Scope 15@48, JoinState 16@48, ProxyJoin 17@49"),
                arguments(
                        ServiceRecord.TYPE,
                        "ServiceGID 1@8, ServiceP_Key 2@24, ServiceLease 4@28, ServiceKey 5@32, ServiceName 6@48"),
                arguments(
                        ServiceRecord.TYPE,
                        "ServiceData8.1 7@112, ServiceData16.1 23@128, ServiceData32.1 31@144, ServiceData64.2 36@168"),
                arguments(
                        InformInfoRecord.TYPE,
                        "SubscriberEnum 1@16, GID 3@24, LIDRangeEnd 5@42, IsGeneric 7@46, Type 9@48"),
                arguments(
                        InformInfoRecord.TYPE, "TrapNumber 10@50, QPN 11@52, RespTimeValue 13@55, ProducerType 15@57"));
    }

    @ParameterizedTest
    @MethodSource("places")
    <A extends Attribute<A>> void fieldsLieWhereOpenSmHasThem(AttributeType<A> type, String places) {
        byte[] ones = new byte[type.size()];
        Arrays.fill(ones, (byte) 0xFF);
        A full = type.decode(Payload.wrap(ones));
        for (String place : places.split(", ", -1)) {
            Field<A, ?> field = type.fields().stream()
                    .filter(each -> place.startsWith(each.name() + " "))
                    .findFirst()
                    .orElseThrow();
            Mad request = naming(field, full).toMad(Method.GET);
            long mask = request.get(Header.SA_COMPONENT_MASK);
            int offset = Arrays.mismatch(request.data().toByteArray(), new byte[200]);

            assertThat(Long.bitCount(mask)).as(place).isOne();
            assertThat(field + " " + Long.numberOfTrailingZeros(mask) + "@" + offset)
                    .isEqualTo(place);
        }
    }

    @Test
    void aPathsServiceIdTakesTwoBits() {
        assertThat(PathRecord.SERVICE_ID.componentMask()).isEqualTo(0b11);
    }

    @Test
    void aNestedAttributeIsTheSameWholeAndFieldByField() {
        NodeInfo info = NodeInfo.TYPE.zero().with(NodeInfo.PORT_GUID, Guid.of(-2));
        NodeRecord whole = NodeRecord.TYPE.zero().with(NodeRecord.NODE_INFO, info);

        assertThat(NodeRecord.TYPE.zero().with(NodeRecord.NODE_INFO.field(NodeInfo.PORT_GUID), Guid.of(-2)))
                .isEqualTo(whole);
        assertThat(whole.get(NodeRecord.NODE_INFO)).isEqualTo(info);
        assertThat(NodeRecord.NODE_INFO.componentMask()).isEqualTo(0x3FFC);
    }

    @Test
    void aQueryComparesOnlyWhatItNames() {
        Query<LinkRecord> query = Query.of(LinkRecord.TYPE).where(LinkRecord.FROM_PORT, 0);
        LinkRecord link = LinkRecord.TYPE.zero().with(LinkRecord.TO_PORT, 7);

        assertThat(query.matches(link)).isTrue();
        assertThat(query.matches(link.with(LinkRecord.FROM_PORT, 1))).isFalse();
        assertThat(query.without(LinkRecord.FROM_PORT).matches(link.with(LinkRecord.FROM_PORT, 1)))
                .isTrue();
    }

    @Test
    void keysStayOutOfTextEvenWhenNested() {
        Query<PortInfoRecord> port = Query.of(PortInfoRecord.TYPE)
                .where(PortInfoRecord.PORT, 3)
                .where(PortInfoRecord.PORT_INFO.field(PortInfo.M_KEY), 0xC0FFEEL)
                .key(0xC0FFEE);
        ServiceRecord service = ServiceRecord.TYPE
                .zero()
                .with(ServiceRecord.KEY, Payload.wrap(HexFormat.of().parseHex("c0ffee")));

        assertThat(port).hasToString("PortInfoRecord PortNum=3");
        assertThat(port.values() + " " + service).doesNotContain("c0ffee");
    }

    @Test
    void anAttributeOfAnotherClassCannotBeQueried() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Query.of(NodeInfo.TYPE))
                .withMessageContaining("class SMP");
    }

    @Test
    void aSubscriptionCoversByNumberAndIssuer() {
        Report change = Report.TYPE.zero().with(Report.NOTICE, Notice.linkChange(Lid.of(9)));
        InformInfo upTo9 =
                InformInfo.trap(128).with(InformInfo.FIRST_LID, Lid.of(2)).with(InformInfo.LAST_LID, Lid.of(9));

        assertThat(List.of(InformInfo.allTraps(), InformInfo.trap(128), upTo9))
                .allMatch(inform -> inform.covers(change));
        assertThat(List.of(
                        InformInfo.trap(64),
                        upTo9.with(InformInfo.LAST_LID, Lid.of(8)),
                        upTo9.with(InformInfo.IS_GENERIC, 0),
                        upTo9.with(InformInfo.GID, new Gid(1, 2))))
                .noneMatch(inform -> inform.covers(change));
    }

    private static <A extends Attribute<A>, T> Query<A> naming(Field<A, T> field, A values) {
        return Query.of(values.type()).where(field, values.get(field));
    }
}
