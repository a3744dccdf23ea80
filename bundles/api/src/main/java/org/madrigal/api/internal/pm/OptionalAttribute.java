package org.madrigal.api.internal.pm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** The layouts, with the names that perfquery prints. */
@SuppressWarnings("ImmutableEnumChecker") // Types and fields are immutable.
public enum OptionalAttribute {
    XMIT_DATA_SL("PortXmitDataSL", 0x36, each("XmtDataSL", 16, 32)),
    RCV_DATA_SL("PortRcvDataSL", 0x37, each("RcvDataSL", 16, 32)),
    EXTENDED_SPEEDS("PortExtendedSpeedsCounters", 0x1F, OptionalAttribute::extendedSpeeds),
    /** What the same attribute holds while the link uses Reed-Solomon error correction. */
    EXTENDED_SPEEDS_RS_FEC("PortExtendedSpeedsCountersRSFEC", 0x1F, OptionalAttribute::reedSolomon),
    OP_RCV_COUNTERS("PortOpRcvCounters", 0x17, words("PortOpRcvPkts", "PortOpRcvData")),
    FLOW_CONTROL("PortFlowCtlCounters", 0x18, words("PortXmitFlowPkts", "PortRcvFlowPkts")),
    VL_OP_PACKETS("PortVLOpPackets", 0x19, each("PortVLOpPackets", 16, 16)),
    VL_OP_DATA("PortVLOpData", 0x1A, each("PortVLOpData", 16, 32)),
    VL_FLOW_CONTROL_ERRORS("PortVLXmitFlowCtlUpdateErrors", 0x1B, each("PortVLXmitFlowCtlUpdateErrors", 16, 2)),
    VL_XMIT_WAIT("PortVLXmitWaitCounters", 0x1C, each("PortVLXmitWait", 16, 16)),
    SWITCH_VL_CONGESTION("SwPortVLCongestion", 0x30, each("SWPortVLCongestion", 16, 16)),
    RCV_CONGESTION("PortRcvConCtrl", 0x31, words("PortPktRcvFECN", "PortPktRcvBECN")),
    SL_RCV_FECN("PortSLRcvFECN", 0x32, each("PortSLRcvFECN", 16, 32)),
    SL_RCV_BECN("PortSLRcvBECN", 0x33, each("PortSLRcvBECN", 16, 32)),
    XMIT_CONGESTION("PortXmitConCtrl", 0x34, words("PortXmitTimeCong")),
    VL_XMIT_TIME_CONGESTED("PortVLXmitTimeCong", 0x35, each("PortVLXmitTimeCong", 15, 32)),
    /** It has no counters, and a Set of it starts a sample. */
    SAMPLES_CONTROL("PortSamplesControl", 0x10, OptionalAttribute::samplesControl);

    private static final int LANES = 12;

    private final AttributeType<OptionalCounters> type;
    private final Parts parts;

    /** The counters are in the order of their bits in CounterSelect. */
    private record Parts(
            IntField<OptionalCounters> portSelect,
            @Nullable LongField<OptionalCounters> counterSelect,
            List<LongField<OptionalCounters>> counters,
            Field<OptionalCounters, ?> last) {
        Parts(
                IntField<OptionalCounters> portSelect,
                LongField<OptionalCounters> counterSelect,
                List<LongField<OptionalCounters>> counters) {
            this(portSelect, counterSelect, counters, counters.get(counters.size() - 1));
        }
    }

    private interface Declaration {
        Parts declare(Layout<OptionalCounters> layout);
    }

    OptionalAttribute(String name, int id, Declaration declaration) {
        var layout = new Layout<OptionalCounters>();
        parts = declaration.declare(layout);
        int size = (parts.last().offset() + parts.last().width()) / Byte.SIZE;
        type = layout.build(name, MadClass.PM, id, size, OptionalCounters::new);
    }

    public AttributeType<OptionalCounters> type() {
        return type;
    }

    public IntField<OptionalCounters> portSelect() {
        return parts.portSelect();
    }

    /** Empty if there is nothing to clear. */
    public Optional<LongField<OptionalCounters>> counterSelect() {
        return Optional.ofNullable(parts.counterSelect());
    }

    public List<LongField<OptionalCounters>> counters() {
        return parts.counters();
    }

    /** A counter for each service level or virtual lane. */
    private static Declaration each(String name, int count, int width) {
        return layout -> new Parts(
                portSelect(layout),
                layout.longHex("CounterSelect", 16),
                layout.array(name, count, counter -> layout.longNumber(counter, width)));
    }

    private static Declaration words(String... names) {
        return layout ->
                new Parts(portSelect(layout), layout.longHex("CounterSelect", 16), counters(layout, 32, names));
    }

    private static Parts extendedSpeeds(Layout<OptionalCounters> layout) {
        IntField<OptionalCounters> port = portSelect(layout);
        LongField<OptionalCounters> select = layout.reserved(48).longHex("CounterSelect", 64);
        var counters = new ArrayList<>(counters(layout, 16, "SyncHeaderErrorCounter", "UnknownBlockCounter"));
        counters.addAll(layout.array("ErrorDetectionCounterLane", LANES, name -> layout.longNumber(name, 16)));
        counters.addAll(layout.array("FECCorrectableBlockCtrLane", LANES, name -> layout.longNumber(name, 32)));
        counters.addAll(layout.array("FECUncorrectableBlockCtrLane", LANES, name -> layout.longNumber(name, 32)));
        return new Parts(port, select, List.copyOf(counters));
    }

    private static Parts reedSolomon(Layout<OptionalCounters> layout) {
        IntField<OptionalCounters> port = portSelect(layout);
        LongField<OptionalCounters> select = layout.reserved(48).longHex("CounterSelect", 64);
        var counters = new ArrayList<>(counters(layout, 16, "SyncHeaderErrorCounter", "UnknownBlockCounter"));
        counters.addAll(layout.reserved(LANES * 16)
                .array("FECCorrectableSymbolCtrLane", LANES, name -> layout.longNumber(name, 32)));
        counters.addAll(counters(
                layout.reserved(LANES * 32),
                32,
                "PortFECCorrectableBlockCtr",
                "PortFECUncorrectableBlockCtr",
                "PortFECCorrectedSymbolCtr"));
        return new Parts(port, select, List.copyOf(counters));
    }

    private static Parts samplesControl(Layout<OptionalCounters> layout) {
        layout.hex("OpCode", 8);
        IntField<OptionalCounters> port = layout.number("PortSelect", 8);
        layout.hex("Tick", 8);
        layout.reserved(5).number("CounterWidth", 3);
        layout.reserved(2).hex("CounterMask0", 3);
        layout.hex("CounterMasks1to9", 27);
        layout.reserved(1).hex("CounterMasks10to14", 15);
        layout.number("SampleMechanisms", 8);
        layout.reserved(6).number("SampleStatus", 2);
        layout.longHex("OptionMask", 64);
        layout.longHex("VendorMask", 64);
        layout.longNumber("SampleStart", 32);
        layout.longNumber("SampleInterval", 32);
        layout.hex("Tag", 16);
        layout.array("CounterSelect", 15, name -> layout.hex(name, 16));
        return new Parts(port, null, List.of(), layout.reserved(32).longHex("SamplesOnlyOptionMask", 64));
    }

    private static IntField<OptionalCounters> portSelect(Layout<OptionalCounters> layout) {
        return layout.reserved(8).number("PortSelect", 8);
    }

    private static List<LongField<OptionalCounters>> counters(
            Layout<OptionalCounters> layout, int width, String... names) {
        return Stream.of(names).map(name -> layout.longNumber(name, width)).toList();
    }
}
