package org.madrigal.wire.pm;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.LongField;

/**
 * A port's counter, with its field and select bit in {@link PortCounters} (here "basic") and in
 * {@link PortCountersExtended}. A select mask holds CounterSelect in its low 16 bits and CounterSelect2 above, as
 * perfquery's reset mask does.
 */
public enum Counter {
    SYMBOL_ERRORS(PortCounters.SYMBOL_ERRORS, 0, PortCountersExtended.SYMBOL_ERRORS, 16),
    LINK_ERROR_RECOVERIES(PortCounters.LINK_ERROR_RECOVERIES, 1, PortCountersExtended.LINK_ERROR_RECOVERIES, 17),
    LINK_DOWNED(PortCounters.LINK_DOWNED, 2, PortCountersExtended.LINK_DOWNED, 18),
    RCV_ERRORS(PortCounters.RCV_ERRORS, 3, PortCountersExtended.RCV_ERRORS, 19),
    RCV_REMOTE_PHYSICAL_ERRORS(
            PortCounters.RCV_REMOTE_PHYSICAL_ERRORS, 4, PortCountersExtended.RCV_REMOTE_PHYSICAL_ERRORS, 20),
    RCV_SWITCH_RELAY_ERRORS(PortCounters.RCV_SWITCH_RELAY_ERRORS, 5, PortCountersExtended.RCV_SWITCH_RELAY_ERRORS, 21),
    XMIT_DISCARDS(PortCounters.XMIT_DISCARDS, 6, PortCountersExtended.XMIT_DISCARDS, 22),
    XMIT_CONSTRAINT_ERRORS(PortCounters.XMIT_CONSTRAINT_ERRORS, 7, PortCountersExtended.XMIT_CONSTRAINT_ERRORS, 23),
    RCV_CONSTRAINT_ERRORS(PortCounters.RCV_CONSTRAINT_ERRORS, 8, PortCountersExtended.RCV_CONSTRAINT_ERRORS, 24),
    LOCAL_LINK_INTEGRITY_ERRORS(
            PortCounters.LOCAL_LINK_INTEGRITY_ERRORS, 9, PortCountersExtended.LOCAL_LINK_INTEGRITY_ERRORS, 25),
    EXCESSIVE_BUFFER_OVERRUNS(
            PortCounters.EXCESSIVE_BUFFER_OVERRUNS, 10, PortCountersExtended.EXCESSIVE_BUFFER_OVERRUNS, 26),
    VL15_DROPPED(PortCounters.VL15_DROPPED, 11, PortCountersExtended.VL15_DROPPED, 27),
    XMIT_DATA(PortCounters.XMIT_DATA, 12, PortCountersExtended.XMIT_DATA, 0),
    RCV_DATA(PortCounters.RCV_DATA, 13, PortCountersExtended.RCV_DATA, 1),
    XMIT_PACKETS(PortCounters.XMIT_PACKETS, 14, PortCountersExtended.XMIT_PACKETS, 2),
    RCV_PACKETS(PortCounters.RCV_PACKETS, 15, PortCountersExtended.RCV_PACKETS, 3),
    XMIT_WAIT(PortCounters.XMIT_WAIT, 16, PortCountersExtended.XMIT_WAIT, 28),
    QP1_DROPPED(PortCounters.QP1_DROPPED, 17, PortCountersExtended.QP1_DROPPED, 29),
    UNICAST_XMIT_PACKETS(PortCountersExtended.UNICAST_XMIT_PACKETS, 4),
    UNICAST_RCV_PACKETS(PortCountersExtended.UNICAST_RCV_PACKETS, 5),
    MULTICAST_XMIT_PACKETS(PortCountersExtended.MULTICAST_XMIT_PACKETS, 6),
    MULTICAST_RCV_PACKETS(PortCountersExtended.MULTICAST_RCV_PACKETS, 7);

    /** The PortSelect that means every port of the node, where {@link PmCapabilities#allPortSelect} allows it. */
    public static final int ALL_PORTS = 0xff;

    @SuppressWarnings("ImmutableEnumChecker") // Fields are immutable.
    private final @Nullable LongField<PortCounters> basic;

    @SuppressWarnings("ImmutableEnumChecker")
    private final LongField<PortCountersExtended> extended;

    private final int basicSelect;
    private final int extendedSelect;

    Counter(LongField<PortCounters> basic, int basicBit, LongField<PortCountersExtended> extended, int extendedBit) {
        this.basic = basic;
        this.basicSelect = 1 << basicBit;
        this.extended = extended;
        this.extendedSelect = 1 << extendedBit;
    }

    Counter(LongField<PortCountersExtended> extended, int extendedBit) {
        this.basic = null;
        this.basicSelect = 0;
        this.extended = extended;
        this.extendedSelect = 1 << extendedBit;
    }

    /** The counter that perfquery prints under this name, in either case. */
    public static Optional<Counter> named(String name) {
        return Arrays.stream(values())
                .filter(counter -> counter.fieldName().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The name that perfquery prints, such as {@code PortXmitData}. */
    public String fieldName() {
        return extended.name();
    }

    /** Empty for the unicast and multicast counters. */
    public Optional<LongField<PortCounters>> basicField() {
        return Optional.ofNullable(basic);
    }

    public LongField<PortCountersExtended> extendedField() {
        return extended;
    }

    /** The counter's bit in a select mask of PortCounters; 0 if it has no field there. */
    public int basicSelect() {
        return basicSelect;
    }

    /** The counter's bit in a select mask of PortCountersExtended. */
    public int extendedSelect() {
        return extendedSelect;
    }

    /** Whether it counts data or packets that passed, rather than errors or waiting. */
    public boolean isTraffic() {
        return (extendedSelect & 0xff) != 0;
    }

    /** Whether it counts words of 4 bytes, as the data counters do at every link width. */
    public boolean countsWords() {
        return this == XMIT_DATA || this == RCV_DATA;
    }
}
